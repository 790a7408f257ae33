package doctor

import (
	"context"
	"errors"
	"io/fs"
	"os"
)

// checkSettings checks that the settings can be read, and that the bot has an owner.
func checkSettings(_ context.Context, e *exam) []Finding {
	if e.settingsErr != nil {
		return failed(e.settingsErr.Error(),
			"Correct that. A running bot keeps its last good settings, but can't start again on these.")
	}
	if isMissing(e.Home.Settings()) {
		return warning("There is no "+e.Home.Settings()+", so the defaults apply.",
			`Run "beckon start" on a terminal to be walked through the set-up, or name another folder with --home.`)
	}
	needsOwner := e.settings.WhatsApp.Enabled && !e.settings.WhatsApp.OwnNumber
	if needsOwner && len(e.settings.Owners) == 0 {
		return failed("The bot has a number of its own and no owner, so nobody can command it or hear of trouble.",
			`Put your number in `+e.Home.Settings()+`, as in owners = ["+1 555 010 0001"].`)
	}
	return passed("%s is valid.", e.Home.Settings())
}

func isMissing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}
