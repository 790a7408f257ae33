package daemon

import (
	"context"

	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/model/anthropic"
	"beckon/internal/model/claudecli"
	"beckon/internal/model/endpoint"
	"beckon/internal/model/openai"
	"beckon/internal/model/price"
	"beckon/internal/setup"
)

// ModelStep is the set-up's step that tries and saves a model.
func (c *Core) ModelStep() setup.ModelStep {
	return setup.ModelStep{
		Home: c.Home, Settings: c.Settings, Environ: c.Environ, DB: c.DB, Log: c.Log, Open: c.openBackend,
	}
}

// openBackend builds the back end that the settings name, or one that always fails if they can't be used.
func (c *Core) openBackend(settings config.Model) model.Backend {
	if reason := checkModelSettings(settings); reason != nil {
		return unusableBackend{reason}
	}
	switch settings.Backend {
	case config.BackendAnthropic:
		return anthropic.New(settings)
	case config.BackendOpenAI:
		return openai.New(settings)
	default:
		return claudecli.New(settings, claudecli.Options{Environ: c.Environ, Log: c.Log})
	}
}

// checkModelSettings returns why no call may be made with these settings, or nil. Loading the settings doesn't
// check this, so that the bot still starts and stores messages.
func checkModelSettings(settings config.Model) *model.Error {
	switch {
	case settings.Backend == config.BackendNone:
		return &model.Error{Fault: model.FaultSetup, Detail: "no model is set up. " +
			`Set model.backend to "claude-cli", "anthropic" or "openai".`}
	case settings.Backend == config.BackendClaudeCLI:
		// The program may have a login, and works out its own costs.
		return nil
	case settings.Backend == config.BackendAnthropic && settings.APIKey == "":
		return &model.Error{Fault: model.FaultAuth, Detail: "there is no API key. " +
			"Set model.api_key_file or ANTHROPIC_API_KEY."}
	case settings.URL == "" && settings.APIKey == "":
		return &model.Error{Fault: model.FaultAuth, Detail: "there is no server and no API key. " +
			"Set model.url for a server of your own, or model.api_key_file or OPENAI_API_KEY for OpenAI's."}
	case settings.DailyBudgetUSD > 0 && !price.Of(settings).Known() && !endpoint.Local(settings.URL):
		return &model.Error{Fault: model.FaultSetup, Detail: "the model's price is unknown, " +
			"so the daily budget could never stop it. " +
			"Set model.input_usd_per_mtok and model.output_usd_per_mtok, or set model.daily_budget_usd to 0."}
	}
	return nil
}

// unusableBackend is a back end whose every call fails for one reason.
type unusableBackend struct{ reason *model.Error }

func (u unusableBackend) Complete(context.Context, model.Request) (model.Reply, error) {
	return model.Reply{}, u.reason
}

func (unusableBackend) Prepare(model.Setup) {}

func (unusableBackend) Secrets() []string { return nil }

func (unusableBackend) Close() error { return nil }
