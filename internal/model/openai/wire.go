package openai

import (
	"encoding/json"
	"strings"

	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/model/endpoint"
)

// body is a request's JSON object. It is a map because the owner's extra_body may add any field.
type body map[string]json.RawMessage

func extraFields(settings config.Model) body {
	fields := body{}
	_ = json.Unmarshal(settings.ExtraBody, &fields) // It is absent, or was checked when it was loaded.
	return fields
}

// newBody adds Beckon's own fields to the owner's extra_body. An output limit that the owner set is kept.
// Errors of encoding are dropped, since strings and numbers always encode.
func newBody(settings config.Model, request model.Request, d dialect) body {
	b := extraFields(settings)
	b["model"], _ = json.Marshal(settings.Name)
	b["messages"], _ = json.Marshal(messagesOf(request))
	if b[oldLimitField] == nil && b[newLimitField] == nil {
		b[d.limitField], _ = json.Marshal(endpoint.ReplyTokens(request))
	}
	if d.effort != "" {
		b[effortField], _ = json.Marshal(d.effort)
	}
	return b
}

// response leaves out the model's reasoning on purpose, so that it can never become part of an answer.
type response struct {
	Model   string                 `json:"model"`
	Choices []choice               `json:"choices"`
	Usage   usage                  `json:"usage"`
	Error   endpoint.ReportedError `json:"error"`
}

// reportedError is the failure of a server that had already sent status 200.
func (r response) reportedError() endpoint.ReportedError {
	if r.Error.Exists() || len(r.Choices) == 0 {
		return r.Error
	}
	first := r.Choices[0]
	if !first.Error.Exists() && first.stop() == model.StopFailed {
		return endpoint.GenerationFailed()
	}
	return first.Error
}

type choice struct {
	Message struct {
		Content   content    `json:"content"`
		Refusal   string     `json:"refusal"`
		ToolCalls []struct{} `json:"tool_calls"`
	} `json:"message"`
	FinishReason string `json:"finish_reason"`
	// NativeFinishReason is the provider's own reason, which OpenRouter sends beside its translation.
	NativeFinishReason string                 `json:"native_finish_reason"`
	Error              endpoint.ReportedError `json:"error"`
}

func (c choice) text() string { return strings.TrimSpace(string(c.Message.Content)) }

// callsTool looks at the list of tool calls, because some servers send them with the finish reason "stop".
func (c choice) callsTool() bool { return len(c.Message.ToolCalls) > 0 }

func (c choice) stop() model.Stop {
	if c.Message.Refusal != "" {
		return model.StopRefused
	}
	stop := model.ParseStop(c.FinishReason)
	// A gateway may translate a reason that it doesn't know as "stop".
	native := model.ParseStop(c.NativeFinishReason)
	if stop == model.StopWhole && native != model.StopUnknown {
		return native
	}
	return stop
}

// content is a message's text. Some servers send a list of parts instead, with the thinking among them.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	var parts []struct{ Type, Text string }
	if err := json.Unmarshal(data, &parts); err != nil {
		// It isn't a list, so it must be the usual string.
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
	// Prompt includes the cached tokens.
	Prompt int `json:"prompt_tokens"`
	// Completion includes the reasoning, except at Gemini, where that shows only in Total.
	Completion int `json:"completion_tokens"`
	Total      int `json:"total_tokens"`
	Cache      struct {
		Read  int `json:"cached_tokens"`
		Write int `json:"cache_write_tokens"`
	} `json:"prompt_tokens_details"`
}

func (u usage) convert() model.Usage {
	return model.Usage{
		InputTokens:      max(0, u.Prompt-u.Cache.Read-u.Cache.Write),
		OutputTokens:     max(u.Completion, u.Total-u.Prompt),
		CacheReadTokens:  u.Cache.Read,
		CacheWriteTokens: u.Cache.Write,
	}
}
