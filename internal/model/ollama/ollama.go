// Package ollama asks an Ollama server for what its OpenAI-compatible API doesn't tell.
package ollama

import (
	"context"
	"strings"

	"beckon/internal/config"
	"beckon/internal/model/endpoint"
)

// SmallestWindow is Ollama's default window on most machines. It cuts a longer prompt without an error.
const SmallestWindow = 4096

type version struct {
	Version string `json:"version"`
}

type loadedModels struct {
	Models []struct {
		Name          string `json:"name"`
		ContextLength int    `json:"context_length"`
	} `json:"models"`
}

// newClient is for Ollama's own API, which is beside /v1.
func newClient(settings config.Model) *endpoint.Client {
	root := strings.TrimSuffix(strings.TrimRight(settings.URL, "/"), "/v1")
	return endpoint.New(root, settings.APIKey, nil)
}

// Serves reports whether the server that the settings name answers as Ollama does.
func Serves(ctx context.Context, settings config.Model) bool {
	if settings.URL == "" {
		return false
	}
	client := newClient(settings)
	defer client.Close()
	answer, err := endpoint.Get[version](ctx, client, "api/version")
	if err != nil {
		return false
	}
	return answer.Version != ""
}

// Window is the window, in tokens, that Ollama runs the settings' model with. It is zero while the model isn't loaded.
func Window(ctx context.Context, settings config.Model) (int, error) {
	client := newClient(settings)
	defer client.Close()
	loaded, err := endpoint.Get[loadedModels](ctx, client, "api/ps")
	if err != nil {
		return 0, err
	}
	for _, entry := range loaded.Models {
		// Ollama takes a name in any case, and without its default tag.
		if strings.EqualFold(entry.Name, settings.Name) || strings.EqualFold(entry.Name, settings.Name+":latest") {
			return entry.ContextLength, nil
		}
	}
	return 0, nil
}

// LeastEffort is the effort that makes a model think least. Ollama's models think by default, and can use up a
// small window's whole output limit that way.
func LeastEffort(modelName string) config.Effort {
	if strings.Contains(strings.ToLower(modelName), "gpt-oss") {
		// Its thinking can't be turned off.
		return config.EffortLow
	}
	return config.EffortNone
}
