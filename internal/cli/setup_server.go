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
	"beckon/internal/model/ollama"
	"beckon/internal/model/openai"
)

const (
	ollamaURL      = "http://127.0.0.1:11434/v1"
	listTimeout    = 10 * time.Second
	maxModelsShown = 20
)

// askServer sets up an OpenAI-compatible server. Ollama tells its window only once the model has been tried,
// so for Ollama that question is left to askOllamaWindow.
func (s *session) askServer(ctx context.Context, core *daemon.Core) (isOllama bool, err error) {
	before := core.Settings.Current().Model
	s.printf("\nThe address ends in /v1. Ollama's is %s, and OpenAI's own %s.\n", ollamaURL, openai.ProviderURL)
	if err := s.askSetting(ctx, "The server's address", "model.url", cmp.Or(before.URL, ollamaURL)); err != nil {
		return false, err
	}
	explanation := "A server of your own may need no key. If so, leave this empty."
	if before.APIKey != "" {
		explanation = "A key is set, and will be sent to this server. Leave this empty to keep it."
	}
	if err := s.askKey(ctx, explanation); err != nil {
		return false, err
	}
	current := core.Settings.Current().Model
	models := s.showModels(ctx, current)
	chosen, err := s.askServerModel(ctx, current.Name, models)
	if err != nil {
		return false, err
	}
	if servedByOllama(ctx, current) {
		return true, s.reduceThinking(current.Effort, chosen.Name)
	}
	if chosen.ContextTokens == 0 && endpoint.Local(current.URL) {
		s.printf("The server doesn't tell its window. Give the size that it runs with.\n")
		return false, s.askWindow(ctx, ollama.SmallestWindow)
	}
	return false, s.askWindow(ctx, cmp.Or(chosen.ContextTokens, current.ContextTokens))
}

func servedByOllama(ctx context.Context, settings config.Model) bool {
	ctx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	return ollama.Serves(ctx, settings)
}

// reduceThinking sets the least effort that an Ollama model accepts. It keeps a higher effort, since only
// the owner can have chosen that.
func (s *session) reduceThinking(current config.Effort, modelName string) error {
	if current != config.EffortAuto && current != config.EffortNone && current != config.EffortLow {
		return nil
	}
	effort := ollama.LeastEffort(modelName)
	s.printf("This is Ollama. So that thinking doesn't use up the answer's room, model.effort is now %q.\n", effort)
	return config.Set(s.home, "model.effort", string(effort))
}

// askOllamaWindow asks for the model's window, and suggests the one that Ollama runs it with.
func (s *session) askOllamaWindow(ctx context.Context, settings config.Model) error {
	lookupCtx, cancel := context.WithTimeout(ctx, listTimeout)
	defer cancel()
	window, err := ollama.Window(lookupCtx, settings)
	if err != nil {
		s.printf("Ollama's loaded models can't be listed: %s\n", err)
	}
	if window == 0 {
		s.printf("Give the window that Ollama runs the model with; \"ollama ps\" shows it while the model is loaded.\n")
		window = ollama.SmallestWindow
	}
	if window <= ollama.SmallestWindow {
		s.printf("A window of %d tokens holds little of a chat. "+
			"Starting Ollama with OLLAMA_CONTEXT_LENGTH=16384 raises it.\n", window)
	}
	return s.askWindow(ctx, window)
}

func (s *session) askWindow(ctx context.Context, suggestion int) error {
	return s.ask(ctx, "The window, in tokens", strconv.Itoa(suggestion), func(answer string) error {
		tokens, err := strconv.Atoi(answer)
		if err != nil {
			return errors.New("type a whole number")
		}
		return config.Set(s.home, "model.context_tokens", tokens)
	})
}

// showModels prints the server's models as a numbered list and returns them, or says why it can't.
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

// askServerModel asks for a model by its name or by its number in the list, and saves it.
func (s *session) askServerModel(ctx context.Context, current string, models []openai.Listed) (openai.Listed, error) {
	suggestion := current
	if len(models) > 0 && indexOfModel(models, current) < 0 {
		suggestion = "1"
	}
	var chosen openai.Listed
	err := s.ask(ctx, "The model, by name or number", suggestion, func(answer string) (err error) {
		chosen, err = pickModel(models, answer)
		if err != nil {
			return err
		}
		return config.Set(s.home, "model.name", chosen.Name)
	})
	return chosen, err
}

// pickModel returns the model that an answer names or numbers. It accepts a name that isn't in the list,
// since some servers list nothing or only a part.
func pickModel(models []openai.Listed, answer string) (openai.Listed, error) {
	if i := indexOfModel(models, answer); i >= 0 {
		return models[i], nil
	}
	number, err := strconv.Atoi(answer)
	if err != nil {
		return openai.Listed{Name: answer}, nil
	}
	if number < 1 || number > len(models) {
		return openai.Listed{}, errors.New("no model has that number")
	}
	return models[number-1], nil
}

func indexOfModel(models []openai.Listed, name string) int {
	return slices.IndexFunc(models, func(listed openai.Listed) bool { return listed.Name == name })
}
