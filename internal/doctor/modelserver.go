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
	"beckon/internal/model/openai"
)

const (
	serverTimeout = 20 * time.Second
	maxNamesShown = 5
)

// checkServer asks for the list of models, which is free and goes by the same way and key as a call.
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
	if slices.Contains(names, settings.Name) || slices.Contains(names, settings.Name+":latest") {
		return passed("The server responds, and offers %s.", settings.Name)
	}
	// Lists leave aliases out, and a server with one model may take any name, so this is no failure.
	return warning(fmt.Sprintf("The server responds, but doesn't list %q; its list starts %.100q.", settings.Name, names[:min(len(names), maxNamesShown)]),
		`Check model.name; "beckon ask hello" shows whether the server takes it.`)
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
	names := make([]string, len(listed))
	for i, entry := range listed {
		names[i] = entry.Name
	}
	return names, err
}
