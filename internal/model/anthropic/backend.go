// Package anthropic reaches a model through Anthropic's Messages API.
package anthropic

import (
	"cmp"
	"context"
	"encoding/json"
	"net/http"
	"strings"

	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/model/endpoint"
	"beckon/internal/model/price"
)

const (
	providerURL = "https://api.anthropic.com"
	apiVersion  = "2026-10-21"
	// Each resumption pays for the whole turn again.
	maxResumptions = 3
)

// Backend is a model.Backend.
type Backend struct {
	*endpoint.Client
	name  string
	price price.Price
}

var _ model.Backend = (*Backend)(nil)

// New returns a back end. It connects only when it is called.
func New(settings config.Model) *Backend {
	return &Backend{
		Client: endpoint.New(cmp.Or(settings.URL, providerURL), settings.APIKey, http.Header{"Anthropic-Version": {apiVersion}}),
		name:   settings.Name,
		price:  price.Of(settings),
	}
}

// Prepare has nothing to get ready.
func (*Backend) Prepare(model.Setup) {}

// Complete runs one turn, and resumes it when the server pauses between its tools.
func (b *Backend) Complete(ctx context.Context, request model.Request) (model.Reply, error) {
	var reply model.Reply
	var turn []json.RawMessage
	for range 1 + maxResumptions {
		part, err := endpoint.Post[response](ctx, b.Client, "v1/messages", newBody(b.name, request, turn))
		if err != nil {
			return reply, endpoint.BlameAttachments(request, err)
		}
		if part.StopReason == "" {
			return reply, endpoint.Malformed()
		}
		reply.Usage = b.add(reply.Usage, part)
		turn = append(turn, part.Content...)
		switch part.StopReason {
		case stopPause:
			continue
		case stopRefusal:
			return reply, endpoint.Refusal()
		case stopMaxTokens, stopWindowFull:
			reply.CutOff = true
		}
		if reply.Text = finalText(turn); reply.Text == "" {
			return reply, endpoint.Empty()
		}
		return reply, nil
	}
	return reply, &model.Error{Fault: model.FaultEmpty, Detail: "the model went on searching without answering. Ask a narrower question."}
}

func (b *Backend) add(total model.Usage, part response) model.Usage {
	used := part.Usage.convert()
	return model.Usage{
		Model:            cmp.Or(part.Model, b.name),
		InputTokens:      total.InputTokens + used.InputTokens,
		OutputTokens:     total.OutputTokens + used.OutputTokens,
		CacheReadTokens:  total.CacheReadTokens + used.CacheReadTokens,
		CacheWriteTokens: total.CacheWriteTokens + used.CacheWriteTokens,
		WebSearches:      total.WebSearches + used.WebSearches,
		CostUSD:          total.CostUSD + b.price.Cost(used),
	}
}

// finalText is what follows the last use of a tool: what comes before only announces a search.
// Citations split a sentence into several blocks, so nothing goes between them.
func finalText(turn []json.RawMessage) string {
	var text strings.Builder
	for _, raw := range turn {
		var block textBlock
		_ = json.Unmarshal(raw, &block) // A block of another shape holds no text of the answer.
		switch {
		case block.Type == "text":
			text.WriteString(block.Text)
		case strings.HasSuffix(block.Type, "tool_use"), strings.HasSuffix(block.Type, "tool_result"):
			text.Reset()
		}
	}
	return strings.TrimSpace(text.String())
}
