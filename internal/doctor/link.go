package doctor

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/control"
	"beckon/internal/postgres"
)

// checkLink goes by the record, since a second connection would knock a running bot's out.
func checkLink(ctx context.Context, e *exam) []Finding {
	if !e.settings.WhatsApp.Enabled {
		return skipped("whatsapp.enabled is false.")
	}
	const logIn = `Run "beckon login".`
	if e.settings.Database == "" && isMissing(e.Home.WhatsApp()) {
		return failed("No number is linked.", logIn)
	}
	db, err := e.openDatabase(ctx)
	if errors.Is(err, errNoDatabase) {
		return warning("There are pairing keys, but no record of the link.", `Run "beckon start", then check again.`)
	}
	if err != nil {
		return skipped("The database must be mended first.")
	}
	running, err := e.Running()
	if e.settings.Database != "" {
		running, err = db.IsLocked(ctx, postgres.Link)
	}
	if err != nil {
		return failed(err.Error(), "Run Beckon as the user who owns the data folder.")
	}
	status, err := control.ReadStatus(ctx, db.Reader, e.settings, running)
	if err != nil {
		return failed(err.Error(), `See what "beckon doctor database" says.`)
	}
	switch link := status.Link; link.State {
	case chat.LinkConnected:
		return passed("%s is linked and connected.", link.Number)
	case chat.LinkConnecting:
		return warning(strings.TrimSpace(link.Number+" is linked, but not connected yet. "+link.Cause), cmp.Or(link.Remedy, "Check again in a minute."))
	case chat.LinkStopped:
		return warning(link.Number+" was linked when last seen, but the bot is not running.", `Run "beckon start" or "beckon service install".`)
	default:
		return failed(cmp.Or(link.Cause, "No number is linked."), cmp.Or(link.Remedy, logIn))
	}
}
