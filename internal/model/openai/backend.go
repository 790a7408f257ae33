// Package openai reaches a model through the Chat Completions API, as OpenAI, vLLM, Ollama and
// llama.cpp serve it. It offers the model no tools, so the smallest model will do.
package openai

import (
	"cmp"
	"context"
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
	// dialect is the one that the server last accepted.
	dialect atomic.Pointer[dialect]
}

var _ model.Backend = (*Backend)(nil)

// New returns a back end. It connects only when it is called.
func New(settings config.Model) *Backend {
	b := &Backend{
		Client:   endpoint.New(cmp.Or(settings.URL, ProviderURL), settings.APIKey, nil),
		settings: settings,
		price:    price.Of(settings),
	}
	first := firstDialect(settings)
	b.dialect.Store(&first)
	return b
}

// Prepare has nothing to get ready.
func (*Backend) Prepare(model.Setup) {}

// Complete makes one call. It ignores the request's web tools, which this API lacks.
func (b *Backend) Complete(ctx context.Context, request model.Request) (model.Reply, error) {
	var reply model.Reply
	// Every attempt is paid for, even one that fails and is tried again.
	inspect := func(attempt response) endpoint.ReportedError {
		reply.Usage = reply.Usage.Plus(b.usage(request, attempt))
		return attempt.reportedError()
	}
	answer, err := b.post(ctx, request, inspect)
	if err != nil {
		return reply, endpoint.BlameAttachments(request, err)
	}
	if len(answer.Choices) == 0 {
		return reply, endpoint.Malformed()
	}
	choice := answer.Choices[0]
	if choice.callsTool() {
		// Any text beside a tool call only announces it.
		return reply, endpoint.UnknownTool()
	}
	text := choice.text()
	stop := choice.stop()
	if err := endpoint.CheckAnswer(text, stop); err != nil {
		return reply, err
	}
	reply.Text = text
	reply.CutOff = stop.CutsOff(text)
	return reply, nil
}

// post sends a request, and sends it again in another dialect if the server's rejection calls for one.
func (b *Backend) post(
	ctx context.Context, request model.Request, inspect func(response) endpoint.ReportedError,
) (response, error) {
	current := *b.dialect.Load()
	for {
		body := newBody(b.settings, request, current)
		answer, err := endpoint.PostAndInspect(ctx, b.Client, "chat/completions", body, inspect)
		if err != nil {
			next := current.afterError(err)
			if next == current {
				return response{}, err
			}
			current = next
			continue
		}
		b.dialect.Store(&current)
		return answer, nil
	}
}

// usage is what one response consumed and cost. It is estimated if the server doesn't say.
func (b *Backend) usage(request model.Request, answer response) model.Usage {
	used := answer.Usage.convert()
	if used == (model.Usage{}) && len(answer.Choices) > 0 {
		// A server that reports no usage would otherwise never reach the budget.
		used.InputTokens = model.Tokens(request.System) + model.Tokens(request.Prompt) + request.PDFTokens()
		used.OutputTokens = model.Tokens(answer.Choices[0].text())
	}
	used.Model = cmp.Or(answer.Model, b.settings.Name)
	used.CostUSD = b.price.Cost(used)
	return used
}
