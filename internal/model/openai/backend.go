// Package openai reaches a model through the Chat Completions API, as OpenAI, vLLM, Ollama and
// llama.cpp serve it. It offers the model no tools, so the smallest model will do.
package openai

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"sync/atomic"

	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/model/endpoint"
	"beckon/internal/model/price"
)

// ProviderURL is the server that an empty model.url means.
const ProviderURL = "https://api.openai.com/v1"

// Backend is a model.Backend.
type Backend struct {
	*endpoint.Client
	settings config.Model
	price    price.Price
	// newLimit is set once the server has asked for newLimitField.
	newLimit atomic.Bool
}

var _ model.Backend = (*Backend)(nil)

// New returns a back end. It connects only when it is called.
func New(settings config.Model) *Backend {
	return &Backend{
		Client:   endpoint.New(cmp.Or(settings.URL, ProviderURL), settings.APIKey, nil),
		settings: settings,
		price:    price.Of(settings),
	}
}

// Prepare has nothing to get ready.
func (*Backend) Prepare(model.Setup) {}

// Complete makes one call. It ignores the request's web tools, which this API lacks.
func (b *Backend) Complete(ctx context.Context, request model.Request) (model.Reply, error) {
	answer, err := b.post(ctx, request)
	if err != nil {
		return model.Reply{}, endpoint.BlameAttachments(request, err)
	}
	if len(answer.Choices) == 0 {
		return model.Reply{}, endpoint.Malformed()
	}
	choice := answer.Choices[0]
	text := strings.TrimSpace(string(choice.Message.Content))
	reply := model.Reply{Usage: b.usage(request, answer, text)}
	switch {
	case choice.Message.Refusal != "", choice.FinishReason == finishFilter:
		return reply, endpoint.Refusal()
	case text == "" && choice.FinishReason == finishLength:
		return reply, &model.Error{Fault: model.FaultEmpty, Detail: "the model ran out of room while thinking, and wrote no answer. " +
			"Turn its thinking off in model.extra_body, or give it a larger window."}
	case text == "":
		return reply, endpoint.Empty()
	}
	reply.Text, reply.CutOff = text, choice.FinishReason == finishLength
	return reply, nil
}

// post finds the name that the server has for the output limit. OpenAI's newer models reject the old
// one and say so, while Ollama ignores the new one in silence, so the old one is tried first.
func (b *Backend) post(ctx context.Context, request model.Request) (response, error) {
	const path = "chat/completions"
	if !b.newLimit.Load() {
		answer, err := endpoint.Post[response](ctx, b.Client, path, newBody(b.settings, request, oldLimitField))
		if rejection, ok := errors.AsType[*endpoint.Rejection](err); !ok || !rejection.Mentions(newLimitField) {
			return answer, err
		}
	}
	answer, err := endpoint.Post[response](ctx, b.Client, path, newBody(b.settings, request, newLimitField))
	if err == nil {
		b.newLimit.Store(true)
	}
	return answer, err
}

func (b *Backend) usage(request model.Request, answer response, text string) model.Usage {
	used := answer.Usage.convert()
	if used == (model.Usage{}) {
		// A server that reports no usage would otherwise never reach the budget.
		used.InputTokens, used.OutputTokens = model.Tokens(request.System)+model.Tokens(request.Prompt), model.Tokens(text)
	}
	used.Model, used.CostUSD = cmp.Or(answer.Model, b.settings.Name), b.price.Cost(used)
	return used
}
