package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/model/anthropic"
	"beckon/internal/model/ollama"
	"beckon/internal/model/openai"
)

const (
	serverTimeout = 20 * time.Second
	maxNamesShown = 5
)

// checkServer checks a model server by asking for its list of models. That is free, and uses the same address
// and key as a call.
func checkServer(ctx context.Context, settings config.Model) []Finding {
	ctx, cancel := context.WithTimeout(ctx, serverTimeout)
	defer cancel()
	names, err := listModels(ctx, settings)
	if failure, ok := errors.AsType[*model.Error](err); ok && failure.Fault == model.FaultLimit {
		return warning(causeAndRemedy(err))
	}
	if err != nil {
		return failed(causeAndRemedy(err))
	}
	// Ollama takes a name without its default tag.
	isListed := slices.Contains(names, settings.Name) || slices.Contains(names, settings.Name+":latest")
	if !isListed {
		// Lists leave aliases out, and a server with one model may take any name, so this is no failure.
		detail := fmt.Sprintf("The server responds, but doesn't list %q; its list starts %.100q.",
			settings.Name, names[:min(len(names), maxNamesShown)])
		return warning(detail, `Check model.name; "beckon ask hello" shows whether the server takes it.`)
	}
	if ollama.Serves(ctx, settings) {
		return checkOllamaWindow(ctx, settings)
	}
	return passed("The server responds, and offers %s.", settings.Name)
}

// checkOllamaWindow checks that model.context_tokens fits the window that Ollama runs the model with.
// Ollama silently cuts a prompt that is too long, where other servers reject it.
func checkOllamaWindow(ctx context.Context, settings config.Model) []Finding {
	window, err := ollama.Window(ctx, settings)
	if err != nil {
		return warning(fmt.Sprintf("Ollama offers %s, but doesn't say what window it runs with.", settings.Name),
			`Check that model.context_tokens is no more than "ollama ps" shows.`)
	}
	if window == 0 {
		return passed(`Ollama offers %s. Its window shows only while it is loaded: run "beckon ask hello", `+
			"then check again.", settings.Name)
	}
	if settings.ContextTokens > window {
		detail := fmt.Sprintf("Ollama runs %s with a window of %d tokens, and model.context_tokens is %d, "+
			"so it cuts long prompts without an error.", settings.Name, window, settings.ContextTokens)
		return warning(detail,
			fmt.Sprintf("Set model.context_tokens to %d, or start Ollama with a larger OLLAMA_CONTEXT_LENGTH.", window))
	}
	return passed("Ollama offers %s, with a window of %d tokens.", settings.Name, window)
}

func listModels(ctx context.Context, settings config.Model) ([]string, error) {
	if settings.Backend == config.BackendAnthropic {
		backend := anthropic.New(settings)
		defer backend.Close()
		return backend.Models(ctx)
	}
	backend := openai.New(settings)
	defer backend.Close()
	listed, err := backend.Models(ctx)
	if err != nil {
		return nil, err
	}
	names := make([]string, len(listed))
	for i, entry := range listed {
		names[i] = entry.Name
	}
	return names, nil
}
