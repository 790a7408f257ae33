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
	// The model's keys all have defaults, so only this file shows that its step was cut short.
	pendingFile = "setup-unfinished"
)

func (s *session) pendingPath() string { return filepath.Join(string(s.home), pendingFile) }

func (s *session) modelPending() bool {
	_, err := os.Stat(s.pendingPath())
	return err == nil
}

func (s *session) markModelPending() error { return os.WriteFile(s.pendingPath(), nil, 0o600) }

// setUpModel asks until the model answers, or the owner would rather mend it later.
func (s *session) setUpModel(ctx context.Context, core *daemon.Core) error {
	for {
		if err := s.askModel(ctx, core); err != nil {
			return err
		}
		s.printf("Trying the model...\n")
		answer, err := core.Answerer().Ask(ctx, core.Settings.Current().Bot, 0, "Say hello in one short sentence.")
		failure, failed := errors.AsType[*model.Error](err)
		if !failed {
			if err != nil {
				return err
			}
			s.printf("It answers: %s\n", oneLine(answer))
			break
		}
		chosen, err := s.choose(ctx, "It didn't answer: "+printable(failure.Detail), "try again", "start anyway, and mend it later")
		if err != nil {
			return err
		}
		if chosen == 1 {
			break
		}
	}
	return os.Remove(s.pendingPath())
}

func (s *session) askModel(ctx context.Context, core *daemon.Core) error {
	if err := s.askBackend(ctx, core.Settings.Current().Model.Backend); err != nil {
		return err
	}
	current := core.Settings.Current().Model
	if current.Backend == config.BackendOpenAI {
		return s.askServer(ctx, core)
	}
	if err := s.askSetting(ctx, "The model", "model.name", current.Name); err != nil {
		return err
	}
	switch {
	case current.APIKey != "":
		return s.askKey(ctx, "An Anthropic API key is set. Leave this empty to keep it.")
	case current.Backend == config.BackendAnthropic:
		return s.askKey(ctx, "This needs an API key, which you can make in the Anthropic console.")
	}
	return s.askKey(ctx, "An Anthropic API key is the best way in. Leave it empty to use claude's own login, which is meant for one person.")
}

// askBackend puts the back end that is set first, where an empty answer picks it.
func (s *session) askBackend(ctx context.Context, current config.Backend) error {
	descriptions := map[config.Backend]string{
		config.BackendClaudeCLI: "the claude program (npm install -g @anthropic-ai/claude-code)",
		config.BackendAnthropic: "Anthropic's API, with a key and nothing to install",
		config.BackendOpenAI:    "an OpenAI-compatible server, such as Ollama, llama.cpp or vLLM",
	}
	backends := []config.Backend{config.BackendClaudeCLI, config.BackendAnthropic, config.BackendOpenAI}
	if i := slices.Index(backends, current); i > 0 {
		backends = slices.Insert(slices.Delete(backends, i, i+1), 0, current)
	}
	var options []string
	for _, backend := range backends {
		options = append(options, string(backend)+": "+descriptions[backend])
	}
	chosen, err := s.choose(ctx, "Where should answers come from?", options...)
	if err != nil || backends[chosen] == current {
		return err
	}
	return config.SwitchBackend(s.home, current, backends[chosen])
}

func (s *session) askSetting(ctx context.Context, question, key, suggestion string) error {
	return s.ask(ctx, question, suggestion, func(answer string) error { return config.Set(s.home, key, answer) })
}

func (s *session) askKey(ctx context.Context, explanation string) error {
	s.printf("%s\n", explanation)
	key, err := s.readLine(ctx, "API key (hidden): ", true)
	if err != nil || key == "" {
		return err
	}
	if err := os.WriteFile(filepath.Join(string(s.home), keyFile), []byte(key+"\n"), 0o600); err != nil {
		return fmt.Errorf("save the key: %w", err)
	}
	return config.Set(s.home, "model.api_key_file", keyFile)
}
