package doctor

import (
	"cmp"
	"context"
	"errors"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/control"
	"beckon/internal/postgres"
	"beckon/internal/store"
)

const loginRemedy = `Run "beckon login".`

// checkLink reports the link's state as it is stored. It doesn't connect, since that would end a running bot's
// connection.
func checkLink(ctx context.Context, e *exam) []Finding {
	if !e.settings.WhatsApp.Enabled {
		return skipped("whatsapp.enabled is false.")
	}
	if e.settings.Database == "" && isMissing(e.Home.WhatsApp()) {
		return failed("No number is linked.", loginRemedy)
	}
	db, err := e.openDatabase(ctx)
	if errors.Is(err, errNoDatabase) {
		return warning("There are pairing keys, but no record of the link.", `Run "beckon start", then check again.`)
	}
	if err != nil {
		return skipped("The database must be mended first.")
	}
	running, err := e.isBotRunning(ctx, db)
	if err != nil {
		return failed(err.Error(), "Run Beckon as the user who owns the data folder.")
	}
	status, err := control.ReadStatus(ctx, db.Reader, e.settings, running)
	if err != nil {
		return failed(err.Error(), `See what "beckon doctor database" says.`)
	}
	return judgeLink(status.Link)
}

// isBotRunning reports whether a process holds the link's lock, which is the server's or the data folder's.
func (e *exam) isBotRunning(ctx context.Context, db *store.DB) (bool, error) {
	if e.settings.Database != "" {
		return db.IsLocked(ctx, postgres.Link)
	}
	return e.Running()
}

// judgeLink turns the link's state into a finding.
func judgeLink(link control.LinkStatus) []Finding {
	switch link.State {
	case chat.LinkConnected:
		return passed("%s is linked and connected.", link.Number)
	case chat.LinkConnecting:
		detail := strings.TrimSpace(link.Number + " is linked, but not connected yet. " + link.Cause)
		return warning(detail, cmp.Or(link.Remedy, "Check again in a minute."))
	case chat.LinkStopped:
		return warning(link.Number+" was linked when last seen, but the bot is not running.",
			`Run "beckon start" or "beckon service install".`)
	default:
		return failed(cmp.Or(link.Cause, "No number is linked."), cmp.Or(link.Remedy, loginRemedy))
	}
}
