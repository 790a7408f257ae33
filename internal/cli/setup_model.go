package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"beckon/internal/config"
	"beckon/internal/daemon"
	"beckon/internal/model"
)

const (
	keyFile = "api-key"
	// pendingFile exists until the model has been set up. The model's settings all have defaults, so nothing
	// else would show that the set-up was interrupted.
	pendingFile = "setup-unfinished"
)

func (s *session) pendingPath() string { return filepath.Join(string(s.home), pendingFile) }

func (s *session) isModelPending() bool {
	_, err := os.Stat(s.pendingPath())
	return err == nil
}

func (s *session) markModelPending() error { return os.WriteFile(s.pendingPath(), nil, 0o600) }

// setUpModel asks until the model answers, or the owner would rather mend it later.
func (s *session) setUpModel(ctx context.Context, core *daemon.Core) error {
	for {
		isOllama, err := s.askModel(ctx, core)
		if err != nil {
			return err
		}
		again, err := s.tryModel(ctx, core)
		if err != nil {
			return err
		}
		if again {
			continue
		}
		if isOllama {
			if err := s.askOllamaWindow(ctx, core.Settings.Current().Model); err != nil {
				return err
			}
		}
		return os.Remove(s.pendingPath())
	}
}

// tryModel makes a call, and reports whether it failed and the owner wants to be asked again.
func (s *session) tryModel(ctx context.Context, core *daemon.Core) (again bool, err error) {
	s.printf("Trying the model...\n")
	answer, err := core.Answerer().Ask(ctx, core.Settings.Current().Bot, 0, "Say hello in one short sentence.")
	if failure, failed := errors.AsType[*model.Error](err); failed {
		return s.askAfterFailure(ctx, core, failure)
	}
	if err != nil {
		return false, err
	}
	s.printf("It answers: %s\n", oneLine(answer))
	return false, nil
}

// askAfterFailure shows why the model didn't answer, and asks whether to go through its questions again.
func (s *session) askAfterFailure(
	ctx context.Context, core *daemon.Core, failure *model.Error,
) (again bool, err error) {
	question := "It didn't answer: " + printable(failure.Detail)
	chosen, err := s.choose(ctx, question, "try again", "start anyway, and mend it later")
	if err != nil {
		return false, err
	}
	if chosen == 1 {
		return false, nil
	}
	// Most keys need no workspace, so it is asked for only once the server has objected.
	if *failure == *model.WorkspaceRejected() || *failure == *model.WorkspaceOrModelUnknown() {
		current := core.Settings.Current().Model.WorkspaceID
		return true, s.askSetting(ctx, "The workspace's ID", "model.workspace_id", current)
	}
	return true, nil
}

// askModel asks for the back end and then for that back end's settings.
func (s *session) askModel(ctx context.Context, core *daemon.Core) (isOllama bool, err error) {
	if err := s.askBackend(ctx, core.Settings.Current().Model.Backend); err != nil {
		return false, err
	}
	current := core.Settings.Current().Model
	if current.Backend == config.BackendOpenAI {
		return s.askServer(ctx, core)
	}
	return false, s.askClaude(ctx, current)
}

// askClaude asks for the model's name and an API key, for either of the back ends that reach Claude.
func (s *session) askClaude(ctx context.Context, current config.Model) error {
	if err := s.askSetting(ctx, "The model", "model.name", current.Name); err != nil {
		return err
	}
	switch {
	case current.APIKey != "":
		return s.askKey(ctx, "An Anthropic API key is set. Leave this empty to keep it.")
	case current.Backend == config.BackendAnthropic:
		return s.askKey(ctx, "This needs an API key, which you can make in the Anthropic console.")
	}
	return s.askKey(ctx, "An Anthropic API key is the best way in. "+
		"Leave it empty to use claude's own login, which is meant for one person.")
}

// askBackend asks which back end to use. The current one comes first, so that an empty answer keeps it.
func (s *session) askBackend(ctx context.Context, current config.Backend) error {
	descriptions := map[config.Backend]string{
		config.BackendClaudeCLI: "the claude program (npm install -g @anthropic-ai/claude-code)",
		config.BackendAnthropic: "Anthropic's API, with a key and nothing to install",
		config.BackendOpenAI:    "an OpenAI-compatible server, such as Ollama, llama.cpp or vLLM",
	}
	backends := []config.Backend{config.BackendClaudeCLI, config.BackendAnthropic, config.BackendOpenAI}
	if i := slices.Index(backends, current); i > 0 {
		others := slices.Delete(backends, i, i+1)
		backends = slices.Insert(others, 0, current)
	}
	var options []string
	for _, backend := range backends {
		options = append(options, string(backend)+": "+descriptions[backend])
	}
	chosen, err := s.choose(ctx, "Where should answers come from?", options...)
	if err != nil {
		return err
	}
	if backends[chosen] == current {
		return nil
	}
	return config.SwitchBackend(s.home, current, backends[chosen])
}

// askSetting asks for one setting until the answer is valid, and saves it.
func (s *session) askSetting(ctx context.Context, question, key, suggestion string) error {
	return s.ask(ctx, question, suggestion, func(answer string) error { return config.Set(s.home, key, answer) })
}

// askKey asks for an API key without showing it, and saves it in a file. An empty answer changes nothing.
func (s *session) askKey(ctx context.Context, explanation string) error {
	s.printf("%s\n", explanation)
	key, err := s.readLine(ctx, "API key (hidden): ", true)
	if err != nil {
		return err
	}
	if key == "" {
		return nil
	}
	if err := os.WriteFile(filepath.Join(string(s.home), keyFile), []byte(key+"\n"), 0o600); err != nil {
		return fmt.Errorf("save the key: %w", err)
	}
	return config.Set(s.home, "model.api_key_file", keyFile)
}
