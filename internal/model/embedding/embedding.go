// Package embedding gets vectors from an OpenAI-compatible server, such as Ollama, llama.cpp or vLLM.
package embedding

import (
	"context"
	"errors"
	"fmt"

	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/model/endpoint"
)

var errMalformed = errors.New("the embeddings server did not give one vector for each text; check embeddings.url")

// Failure is a request that the server refused or didn't answer. It stands for a *model.Error, whose text would send
// the owner to the [model] section, which is the wrong one.
type Failure struct{ Fault model.Fault }

func (f Failure) Error() string {
	return fmt.Sprintf("the embeddings server failed (%s); check that it runs, and the [embeddings] settings", f.Fault)
}

// Client is a recall.Embedder. It reads the settings for each call, so an edit takes effect at once.
type Client struct {
	Settings func() config.Embeddings
}

type request struct {
	Model string   `json:"model"`
	Input []string `json:"input"`
}

type response struct {
	Data []struct {
		Index     int       `json:"index"`
		Embedding []float32 `json:"embedding"`
	} `json:"data"`
}

// Model identifies what the vectors of messages depend on, or is empty if no server is set. The URL is not
// part of it, so stored vectors stay valid when the server moves.
func (c Client) Model() string {
	settings := c.Settings()
	if settings.URL == "" {
		return ""
	}
	return settings.Name + "\n" + settings.MessagePrefix
}

// Messages returns a vector for each text, in order.
func (c Client) Messages(ctx context.Context, texts []string) ([][]float32, error) {
	settings := c.Settings()
	input := make([]string, len(texts))
	for i, text := range texts {
		input[i] = settings.MessagePrefix + text
	}
	return embed(ctx, settings, input)
}

// Question returns the vector of a search.
func (c Client) Question(ctx context.Context, text string) ([]float32, error) {
	settings := c.Settings()
	vectors, err := embed(ctx, settings, []string{settings.QuestionPrefix + text})
	if err != nil {
		return nil, err
	}
	return vectors[0], nil
}

func embed(ctx context.Context, settings config.Embeddings, input []string) ([][]float32, error) {
	server := endpoint.New(settings.URL, settings.APIKey, nil)
	defer server.Close()
	answer, err := endpoint.Post[response](ctx, server, "embeddings", request{settings.Name, input})
	if failure, ok := errors.AsType[*model.Error](err); ok {
		return nil, Failure{failure.Fault}
	}
	if err != nil {
		return nil, err
	}
	return answer.vectorsInOrder(len(input))
}

// vectorsInOrder puts each vector at its text's position, and checks that every text got exactly one.
func (r response) vectorsInOrder(texts int) ([][]float32, error) {
	if len(r.Data) != texts {
		return nil, errMalformed
	}
	vectors := make([][]float32, texts)
	for _, item := range r.Data {
		if item.Index < 0 || item.Index >= texts {
			return nil, errMalformed
		}
		isRepeat := vectors[item.Index] != nil
		if isRepeat || len(item.Embedding) == 0 {
			return nil, errMalformed
		}
		vectors[item.Index] = item.Embedding
	}
	return vectors, nil
}
