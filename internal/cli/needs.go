package cli

import (
	"fmt"
	"slices"
	"strings"

	"beckon/internal/config"
)

// settingsNeededBy lists the settings that a command depends on, so that a mistake in any other doesn't stop it.
// A command that is not named here needs them all. Every command that calls a model or connects to WhatsApp does.
func settingsNeededBy(commandLine string) config.Needs {
	// These decide which database is opened, and which of its groups an entry of the settings means.
	groups := config.Needs{"database", "groups.name", "groups.id", "whatsapp.enabled", "phone.enabled"}
	// These decide what is erased before the history is read.
	history := slices.Concat(groups, config.Needs{"bot.retention", "bot.recall", "bot.read_announcements"})
	shownHistory := slices.Concat(history, config.Needs{"timezone", "bot.name", "phone.quiet_after"})

	command, _, _ := strings.Cut(commandLine, " <")
	switch command {
	case "lock":
		return config.Needs{"phone.screen_lock"}
	case "status":
		return slices.Concat(groups, config.Needs{
			"timezone", "bot.mode", "bot.hourly_cap", "bot.daily_cap", "phone.quiet_after",
			"model.backend", "model.name", "model.daily_budget_usd", "backup.",
		})
	case "backup":
		return history
	case "search", "reindex":
		return slices.Concat(shownHistory, config.Needs{"embeddings."})
	case "export", "stats", "usage", "why", "lists", "forget", "members list", "members link",
		"notes list", "notes remove", "documents list", "documents remove", "gaps list", "gaps dismiss",
		"reminders list", "reminders cancel":
		return shownHistory
	}
	return nil
}

// warnOfIgnored names the mistakes in the settings that the command goes on past.
func (s *session) warnOfIgnored(settings *config.Live) {
	for _, mistake := range settings.Ignored() {
		fmt.Fprintf(s.errOut, "beckon: warning: %s. This command goes on without that setting, "+
			"but the bot can't start until it is mended.\n", printable(mistake.Error()))
	}
}
