package openai

import (
	"cmp"
	"context"

	"beckon/internal/model/endpoint"
)

// Listed is a model that a server offers.
type Listed struct {
	Name string
	// ContextTokens is the window that the server runs it with, or zero if it doesn't say.
	ContextTokens int
}

type modelList struct {
	Data []struct {
		ID         string `json:"id"`
		VLLMWindow int    `json:"max_model_len"`
		LlamaCpp   struct {
			Window int `json:"n_ctx"`
		} `json:"meta"`
	} `json:"data"`
}

// Models asks the server what it offers. It fails as Complete does.
func (b *Backend) Models(ctx context.Context) ([]Listed, error) {
	list, err := endpoint.Get[modelList](ctx, b.Client, "models")
	if err != nil {
		return nil, err
	}
	models := make([]Listed, len(list.Data))
	for i, entry := range list.Data {
		models[i] = Listed{Name: entry.ID, ContextTokens: cmp.Or(entry.VLLMWindow, entry.LlamaCpp.Window)}
	}
	return models, nil
}
