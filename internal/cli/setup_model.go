package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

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
	current := core.Settings.Current().Model
	s.printf("\nAnswers come from the claude program (npm install -g @anthropic-ai/claude-code).\n")
	if err := s.askSetting(ctx, "The model", "model.name", current.Name); err != nil {
		return err
	}
	without := "use claude's own login, which is meant for one person"
	if current.APIKey != "" {
		without = "keep the key that is set"
	}
	return s.askKey(ctx, "An Anthropic API key is the best way in. Leave it empty to "+without+".")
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
