package cli

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"time"

	"beckon/internal/config"
	"beckon/internal/daemon"
	"beckon/internal/model/endpoint"
	"beckon/internal/model/openai"
)

const (
	ollamaURL = "http://127.0.0.1:11434/v1"
	// Ollama's window on most machines. It doesn't tell, and cuts a longer prompt without an error.
	smallWindow    = 4096
	listTimeout    = 10 * time.Second
	maxModelsShown = 20
)

// askServer sets up an OpenAI-compatible server.
func (s *session) askServer(ctx context.Context, core *daemon.Core) error {
	before := core.Settings.Current().Model
	s.printf("\nThe address ends in /v1. Ollama's is %s, and OpenAI's own %s.\n", ollamaURL, openai.ProviderURL)
	if err := s.askSetting(ctx, "The server's address", "model.url", cmp.Or(before.URL, ollamaURL)); err != nil {
		return err
	}
	explanation := "A server of your own may need no key. If so, leave this empty."
	if before.APIKey != "" {
		explanation = "A key is set, and will be sent to this server. Leave this empty to keep it."
	}
	if err := s.askKey(ctx, explanation); err != nil {
		return err
	}
	current := core.Settings.Current().Model
	chosen, err := s.askServerModel(ctx, current.Name, s.showModels(ctx, current))
	if err != nil {
		return err
	}
	window := current.ContextTokens
	if chosen.ContextTokens == 0 && endpoint.Local(current.URL) {
		s.printf("The server doesn't tell its window. Give the size that it runs with; \"ollama ps\" shows Ollama's.\n")
		window = smallWindow
	}
	return s.ask(ctx, "The window, in tokens", strconv.Itoa(cmp.Or(chosen.ContextTokens, window)), func(answer string) error {
		tokens, err := strconv.Atoi(answer)
		if err != nil {
			return errors.New("type a whole number")
		}
		return config.Set(s.home, "model.context_tokens", tokens)
	})
}

// showModels numbers the models that the server lists, or says why it can't.
func (s *session) showModels(ctx context.Context, settings config.Model) []openai.Listed {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	server := openai.New(settings)
	defer server.Close()
	models, err := server.Models(ctx)
	if err != nil {
		s.printf("Its models can't be listed: %s\n", err)
	}
	for i, listed := range models[:min(len(models), maxModelsShown)] {
		s.printf("  %d. %s\n", i+1, oneLine(listed.Name))
	}
	if more := len(models) - maxModelsShown; more > 0 {
		s.printf("  and %d more\n", more)
	}
	return models
}

// askServerModel takes any name, since some servers list nothing or only a part.
func (s *session) askServerModel(ctx context.Context, current string, models []openai.Listed) (openai.Listed, error) {
	named := func(name string) int {
		return slices.IndexFunc(models, func(listed openai.Listed) bool { return listed.Name == name })
	}
	if len(models) > 0 && named(current) < 0 {
		current = "1"
	}
	var chosen openai.Listed
	err := s.ask(ctx, "The model, by name or number", current, func(answer string) error {
		chosen = openai.Listed{Name: answer}
		number, err := strconv.Atoi(answer)
		switch i := named(answer); {
		case i >= 0:
			chosen = models[i]
		case err == nil && (number < 1 || number > len(models)):
			return errors.New("no model has that number")
		case err == nil:
			chosen = models[number-1]
		}
		return config.Set(s.home, "model.name", chosen.Name)
	})
	return chosen, err
}
