package setup

import (
	"context"
	"errors"
	"log/slog"

	"beckon/internal/config"
	"beckon/internal/infer"
	"beckon/internal/model"
	"beckon/internal/model/claudecli"
	"beckon/internal/model/openai"
	"beckon/internal/store"
)

// The trial's whole prompt. It leaves out the persona too, since that holds the group's facts.
const (
	trialSystem = "You are an assistant in a group chat."
	trialPrompt = "Say hello in one short sentence."
)

// ModelStep chooses the model. Nothing changes for a running bot until Save is called.
type ModelStep struct {
	Home     config.Home
	Settings *config.Live
	// Environ has the PATH on which the claude program is looked for.
	Environ []string
	// DB records what a trial costs.
	DB  *store.DB
	Log *slog.Logger
	// Open builds the back end that some settings name.
	Open func(config.Model) model.Backend
}

// ModelChoice is a model that has not been saved yet. It never holds a stored key.
type ModelChoice struct {
	Backend config.Backend
	// URL is empty for the provider's own server.
	URL string
	// NewKey is a key that was typed for this server. Without one, a stored key is used only if the server is the
	// one that it was stored for.
	NewKey      string
	ForgetKey   bool
	Name        string
	WorkspaceID string
	Effort      config.Effort
	// Window is in tokens. Zero leaves the setting as it is.
	Window int
}

// FirstBackend is the back end to offer first: that of the settings, unless they only have the claude program as
// a default, and it is not installed. The same key works without the program.
func (m ModelStep) FirstBackend() config.Backend {
	current := m.Settings.Current().Model
	isDefault := current.Backend == config.BackendClaudeCLI && ModelPending.IsSet(m.Home) &&
		!m.isOverridden("model.backend")
	if isDefault && !claudecli.IsInstalled(current.Command, m.Environ) {
		return config.BackendAnthropic
	}
	return current.Backend
}

// Suggest returns the choice to start from for a back end: the present settings, as far as they suit it.
func (m ModelStep) Suggest(backend config.Backend) ModelChoice {
	current := m.Settings.Current().Model
	if config.SameProvider(backend, current.Backend) {
		return ModelChoice{
			Backend: backend, URL: config.ShownURL(current.URL), Name: current.Name,
			WorkspaceID: current.WorkspaceID, Effort: current.Effort,
		}
	}
	builtIn := config.DefaultModel()
	choice := ModelChoice{Backend: backend, Name: builtIn.Name, Window: builtIn.ContextTokens}
	if backend == config.BackendOpenAI {
		choice = ModelChoice{Backend: backend, URL: OllamaURL}
	}
	if m.isOverridden("model.url") {
		choice.URL = config.ShownURL(current.URL)
	}
	if m.isOverridden("model.name") {
		choice.Name = current.Name
	}
	return choice
}

func (m ModelStep) isOverridden(key string) bool { return m.Settings.OverridingVariable(key) != "" }

// WithURL returns the choice with another address. A key that was typed for the old one stays behind.
func (c ModelChoice) WithURL(address string) ModelChoice {
	if !config.SameURL(address, c.URL) {
		c.NewKey = ""
	}
	c.URL = address
	return c
}

// serverChange turns a choice into an edit of the settings.
func (m ModelStep) serverChange(choice ModelChoice) config.ServerChange {
	change := config.ServerChange{
		Service: config.ServiceModel, Backend: choice.Backend, URL: choice.URL,
		NewKey: choice.NewKey, ForgetKey: choice.ForgetKey,
		Others: []config.Change{config.To("model.workspace_id", choice.WorkspaceID)},
	}
	// OpenAI's own server has two spellings, and a change between them must not cost the owner their key.
	isOpenAIsOwn := choice.Backend == config.BackendOpenAI &&
		(choice.URL == "" || config.SameURL(choice.URL, openai.ProviderURL))
	if isOpenAIsOwn {
		change.URL = ""
		if config.SameURL(openai.ProviderURL, m.Settings.Current().Model.URL) {
			change.URL = openai.ProviderURL
		}
	}
	if choice.Name != "" {
		change.Others = append(change.Others, config.To("model.name", choice.Name))
	}
	// Beckon works these two out by itself, so a variable wins over them without a refusal.
	if !m.isOverridden("model.effort") {
		change.Others = append(change.Others, config.To("model.effort", choice.Effort.Written()))
	}
	if choice.Window != 0 && !m.isOverridden("model.context_tokens") {
		change.Others = append(change.Others, config.To("model.context_tokens", choice.Window))
	}
	return change
}

// Preview returns the model's settings as they would be with a choice. A value that is refused gives a
// *config.ChangeError.
func (m ModelStep) Preview(choice ModelChoice) (config.Model, error) {
	settings, err := m.Settings.PreviewServer(m.serverChange(choice))
	if err != nil {
		return config.Model{}, err
	}
	return settings.Model, nil
}

// HasKey reports whether the server of a choice would get a key.
func (m ModelStep) HasKey(choice ModelChoice) bool {
	candidate, err := m.Preview(choice)
	if err != nil {
		// Nothing is sent for a choice that is refused.
		return false
	}
	return candidate.APIKey != ""
}

// Try asks the chosen model for a greeting, and sends it nothing of any group. If the model doesn't answer, the
// error is a *model.Error.
func (m ModelStep) Try(ctx context.Context, choice ModelChoice) (string, error) {
	if err := choice.requireName(); err != nil {
		return "", err
	}
	candidate, err := m.Preview(choice)
	if err != nil {
		return "", err
	}
	candidate.Prestart = false
	settings := m.Settings.View(func(settings config.Settings) config.Settings {
		settings.Model = candidate
		return settings
	})
	backends := infer.NewBackends(settings, m.Open)
	defer backends.Close()
	caller := infer.Caller{DB: m.DB, Settings: settings, Log: m.Log, Backends: backends}
	request := model.Request{Setup: model.Setup{System: trialSystem}, Prompt: trialPrompt}
	outcome, err := caller.Do(ctx, infer.Call{Request: request, Purpose: store.PurposeAsk})
	if err != nil {
		return "", err
	}
	if outcome.Failure != nil {
		return "", outcome.Failure
	}
	return outcome.Text, nil
}

// Save makes a choice the bot's model, and marks the step as done.
func (m ModelStep) Save(choice ModelChoice) error {
	if err := choice.requireName(); err != nil {
		return err
	}
	if err := m.Settings.SaveServer(m.serverChange(choice)); err != nil {
		return err
	}
	return ModelPending.Clear(m.Home)
}

func (c ModelChoice) requireName() error {
	if c.Name == "" {
		return &config.ChangeError{Key: "model.name", Cause: errors.New("is missing")}
	}
	return nil
}
