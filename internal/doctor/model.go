package doctor

import (
	"context"
	"fmt"
	"strings"

	"beckon/internal/config"
	"beckon/internal/model/claudecli"
)

// checkModel checks the back end as far as that can be done without a call.
func checkModel(ctx context.Context, e *exam) []Finding {
	settings := e.settings.Model
	switch settings.Backend {
	case config.BackendNone:
		return skipped(`model.backend is "none".`)
	case config.BackendClaudeCLI:
		return checkClaude(ctx, settings, e.Environ)
	default:
		return checkServer(ctx, settings)
	}
}

// checkClaude checks that the claude program runs, and which kind of credential it would use.
func checkClaude(ctx context.Context, settings config.Model, environ []string) []Finding {
	backend := openClaude(settings, environ)
	defer backend.Close()
	found, err := backend.Inspect(ctx)
	if err != nil {
		return failed(causeAndRemedy(err))
	}
	detail := fmt.Sprintf("claude %s at %s, with %s.", found.Version, found.Path, found.Credential)
	if found.Credential != claudecli.CredentialKey {
		return warning(detail, "A subscription is meant for one person's use; for a group, set model.api_key_file.")
	}
	return passed(`%s Only a call shows that the key is accepted: "beckon ask hello" makes one.`, detail)
}

// openClaude opens the claude back end, which starts no process until it is used.
func openClaude(settings config.Model, environ []string) *claudecli.Backend {
	settings.Prestart = false
	return claudecli.New(settings, claudecli.Options{Environ: environ})
}

// causeAndRemedy splits a back end's error after its first sentence.
func causeAndRemedy(err error) (cause, remedy string) {
	cause, remedy, found := strings.Cut(err.Error(), ". ")
	if !found {
		remedy = "Check the settings under [model]."
	}
	return cause + ".", remedy
}
