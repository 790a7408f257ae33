package doctor

import (
	"context"
	"fmt"
	"os/exec"

	"beckon/internal/config"
	"beckon/internal/model"
)

// checkTools looks at what the settings let the model use, and at the program that they have Beckon run.
func checkTools(_ context.Context, e *exam) []Finding {
	findings := checkWebTools(e.settings)
	if alert := e.settings.AlertCommand; len(alert) > 0 {
		path, err := exec.LookPath(alert[0])
		if err != nil {
			return append(findings, failed(fmt.Sprintf("alert_command's program %q was not found or is not executable.", alert[0]),
				"Install it, or give its full path in alert_command.")...)
		}
		findings = append(findings, passed("alert_command runs %s.", path)...)
	}
	return findings
}

// webSetup has each web tool that is on anywhere.
func webSetup(settings *config.Settings) model.Setup {
	setup := model.Setup{WebSearch: settings.Bot.WebSearch, WebFetch: settings.Bot.WebFetch}
	for _, group := range settings.Groups {
		setup.WebSearch = setup.WebSearch || group.Bot.WebSearch
		setup.WebFetch = setup.WebFetch || group.Bot.WebFetch
	}
	return setup
}

func checkWebTools(settings *config.Settings) []Finding {
	switch on, backend := webSetup(settings), settings.Model.Backend; {
	case backend == config.BackendNone || !on.WebSearch && !on.WebFetch:
		return passed("The model has no tools.")
	case backend == config.BackendOpenAI:
		return warning("web_search or web_fetch is on, but the openai back end has no web tools.", "Set both to false, or choose another model.backend.")
	case on.WebFetch:
		return warning("web_fetch is on, so a member can have the model carry the group's words out in an address.",
			"Set web_fetch to false unless you trust every member.")
	default:
		return passed("The model may search the web, and has no other tool.")
	}
}
