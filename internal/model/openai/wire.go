package openai

import (
	"encoding/json"

	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/model/endpoint"
)

const (
	oldLimitField = "max_tokens"
	newLimitField = "max_completion_tokens"
)

// body is open-ended, because the owner's extra_body may add any field.
type body map[string]json.RawMessage

// newBody drops the errors of encoding strings and numbers, and of an extra_body that is absent or
// was checked when it was loaded.
func newBody(settings config.Model, request model.Request, limitField string) body {
	b := body{}
	_ = json.Unmarshal(settings.ExtraBody, &b)
	b["model"], _ = json.Marshal(settings.Name)
	b["messages"], _ = json.Marshal(messagesOf(request))
	if b[oldLimitField] == nil && b[newLimitField] == nil {
		b[limitField], _ = json.Marshal(endpoint.ReplyTokens(request))
	}
	return b
}

type finishReason string

const (
	finishLength finishReason = "length"
	finishFilter finishReason = "content_filter"
)

// response has no place for reasoning, under whichever name a server sends it.
type response struct {
	Model   string `json:"model"`
	Choices []struct {
		Message struct {
			Content content `json:"content"`
			Refusal string  `json:"refusal"`
		} `json:"message"`
		FinishReason finishReason `json:"finish_reason"`
	} `json:"choices"`
	Usage usage `json:"usage"`
}

// content is a message's text. Some servers send a list of parts instead, with the thinking among them.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	var parts []struct{ Type, Text string }
	if json.Unmarshal(data, &parts) != nil {
		return json.Unmarshal(data, (*string)(c))
	}
	for _, part := range parts {
		if part.Type == "text" {
			*c += content(part.Text)
		}
	}
	return nil
}

type usage struct {
	// Prompt includes the cached tokens, and Completion the reasoning.
	Prompt     int `json:"prompt_tokens"`
	Completion int `json:"completion_tokens"`
	Cache      struct {
		Read  int `json:"cached_tokens"`
		Write int `json:"cache_write_tokens"`
	} `json:"prompt_tokens_details"`
}

func (u usage) convert() model.Usage {
	return model.Usage{
		InputTokens: max(0, u.Prompt-u.Cache.Read-u.Cache.Write), OutputTokens: u.Completion,
		CacheReadTokens: u.Cache.Read, CacheWriteTokens: u.Cache.Write,
	}
}
