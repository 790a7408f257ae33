package openai

import (
	"bytes"
	"encoding/json"
	"strings"

	"beckon/internal/model"
)

// assistantMessage is a message that the model wrote.
type assistantMessage struct {
	Content   content    `json:"content"`
	Refusal   string     `json:"refusal"`
	ToolCalls []toolCall `json:"tool_calls"`
	// raw has the fields that go back unread, such as the reasoning and its signatures.
	raw json.RawMessage
}

func (m *assistantMessage) UnmarshalJSON(data []byte) error {
	type knownFields assistantMessage
	m.raw = bytes.Clone(data)
	return json.Unmarshal(data, (*knownFields)(m))
}

func (m assistantMessage) uses() []model.ToolUse {
	var uses []model.ToolUse
	for _, call := range m.ToolCalls {
		uses = append(uses, model.ToolUse{Name: call.Function.Name, Arguments: call.arguments()})
	}
	return uses
}

type toolCall struct {
	// ID is raw, so that one which is not a string can be replaced like a missing one.
	ID       json.RawMessage `json:"id"`
	Function struct {
		Name string `json:"name"`
		// Arguments should be a string that holds JSON, but some servers send the JSON itself.
		Arguments json.RawMessage `json:"arguments"`
	} `json:"function"`
	// raw has the fields that go back unread.
	raw json.RawMessage
}

func (c *toolCall) UnmarshalJSON(data []byte) error {
	type knownFields toolCall
	c.raw = bytes.Clone(data)
	return json.Unmarshal(data, (*knownFields)(c))
}

// id is empty if the server gave none.
func (c toolCall) id() string {
	var id string
	_ = json.Unmarshal(c.ID, &id) // Anything but a string counts as none.
	return id
}

// arguments returns what the model wrote, which may not be JSON. If it wrote nothing, that is an empty object.
func (c toolCall) arguments() json.RawMessage {
	var text string
	if err := json.Unmarshal(c.Function.Arguments, &text); err != nil {
		// It isn't a string, so it is the JSON itself, or missing.
		text = string(c.Function.Arguments)
	}
	if strings.TrimSpace(text) == "" {
		return json.RawMessage("{}")
	}
	return json.RawMessage(text)
}
