package anthropic

import (
	"context"

	"beckon/internal/model/endpoint"
)

type modelList struct {
	Data []struct {
		ID string `json:"id"`
	} `json:"data"`
}

// Models asks the server for the first page of the models that it offers. It fails as Complete does.
func (b *Backend) Models(ctx context.Context) ([]string, error) {
	list, err := endpoint.Get[modelList](ctx, b.Client, "v1/models")
	if err != nil {
		return nil, err
	}
	names := make([]string, len(list.Data))
	for i, entry := range list.Data {
		names[i] = entry.ID
	}
	return names, nil
}
