package cli

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"beckon/internal/config"
	"beckon/internal/model/openai"
	"beckon/internal/setup"
)

const maxModelsShown = 20

// askServer asks about an OpenAI-compatible server. Ollama tells its window only once the model has been tried,
// so for Ollama that question comes after the trial.
func (w *modelWizard) askServer(ctx context.Context, offer setup.BackendOffer) error {
	w.printf("\nThe address ends in /v1. Ollama's is %s, and OpenAI's own %s.\n", setup.OllamaURL, openai.ProviderURL)
	address := cmp.Or(w.choice.URL, openai.ProviderURL)
	if err := w.askText(ctx, "The server's address", "model.url", &address); err != nil {
		return err
	}
	w.choice = w.choice.WithURL(address)
	if err := w.askKey(ctx, offer); err != nil {
		return err
	}
	server, err := w.step.Inspect(ctx, w.choice)
	if err != nil {
		return err
	}
	w.server = server
	w.showModels()
	if err := w.askServerModel(ctx); err != nil {
		return err
	}
	if !server.IsOllama {
		return w.askWindow(ctx)
	}
	if effort := w.step.EffortFor(w.choice, server); effort != w.choice.Effort {
		w.choice.Effort = effort
		w.printf("This is Ollama. So that thinking doesn't use up the answer's room, model.effort is now %q.\n", effort)
	}
	return nil
}

func (w *modelWizard) askWindow(ctx context.Context) error {
	window, err := w.step.FindWindow(ctx, w.choice, w.server)
	if err != nil {
		return err
	}
	if window.Note != "" {
		w.printf("%s\n", window.Note)
	}
	return w.ask(ctx, "The window, in tokens", strconv.Itoa(window.Tokens), func(answer string) error {
		tokens, err := strconv.Atoi(answer)
		if err != nil {
			return errors.New("type a whole number")
		}
		if err := config.To("model.context_tokens", tokens).Check(); err != nil {
			return err
		}
		w.choice.Window = tokens
		return nil
	})
}

// showModels prints the server's models as a numbered list, or says why it can't.
func (w *modelWizard) showModels() {
	if w.server.ListFailure != nil {
		w.printf("Its models can't be listed: %s\n", w.server.ListFailure)
	}
	models := w.server.Models
	for i, listed := range models[:min(len(models), maxModelsShown)] {
		w.printf("  %d. %s\n", i+1, oneLine(listed.Name))
	}
	if more := len(models) - maxModelsShown; more > 0 {
		w.printf("  and %d more\n", more)
	}
}

// askServerModel asks for a model by its name or by its number in the list.
func (w *modelWizard) askServerModel(ctx context.Context) error {
	suggestion := w.choice.Name
	if _, isListed := w.server.Find(suggestion); !isListed && len(w.server.Models) > 0 {
		suggestion = "1"
	}
	return w.ask(ctx, "The model, by name or number", suggestion, func(answer string) error {
		name, err := pickModel(w.server, answer)
		if err != nil {
			return err
		}
		if err := config.To("model.name", name).Check(); err != nil {
			return err
		}
		w.choice.Name = name
		return nil
	})
}

// pickModel returns the model that an answer names or numbers. It accepts a name that isn't in the list,
// since some servers list nothing or only a part.
func pickModel(server setup.ModelServer, answer string) (string, error) {
	if _, isListed := server.Find(answer); isListed {
		return answer, nil
	}
	number, err := strconv.Atoi(answer)
	if err != nil {
		return answer, nil
	}
	if number < 1 || number > len(server.Models) {
		return "", errors.New("no model has that number")
	}
	return server.Models[number-1].Name, nil
}
