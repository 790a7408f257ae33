package openai

import (
	"encoding/json"
	"fmt"

	"beckon/internal/model"
)

// errorPrefix marks the result of a use that failed, since this API has no flag for that.
const errorPrefix = "Error: "

// round is a message of the model that used tools, and their results.
type round struct {
	assistant json.RawMessage
	callIDs   []string
	results   []model.ToolResult
}

// newRound keeps the model's message as it came, because Gemini, OpenRouter and DeepSeek each need a field of their
// own back. It mends only what servers send and then reject.
func newRound(written assistantMessage, earlier []round) round {
	ids := distinctIDs(written.ToolCalls, earlier)
	fields := objectOf(written.raw)
	var calls []json.RawMessage
	for i, call := range written.ToolCalls {
		calls = append(calls, mendCall(call.raw, ids[i], call.arguments()))
	}
	fields["role"] = encode("assistant")
	fields["tool_calls"] = encode(calls)
	return round{assistant: encode(fields), callIDs: ids}
}

// distinctIDs returns the calls' IDs, with a new one in place of each that is missing or has been used before.
func distinctIDs(calls []toolCall, earlier []round) []string {
	taken := map[string]bool{}
	for _, r := range earlier {
		for _, id := range r.callIDs {
			taken[id] = true
		}
	}
	var ids []string
	for _, call := range calls {
		id := call.id()
		for number := len(taken); id == "" || taken[id]; number++ {
			// Mistral takes only IDs of nine letters and digits.
			id = fmt.Sprintf("call%05d", number)
		}
		taken[id] = true
		ids = append(ids, id)
	}
	return ids
}

// mendCall gives a call its ID and its type, and arguments that are a JSON object inside a string.
func mendCall(raw json.RawMessage, id string, arguments json.RawMessage) json.RawMessage {
	if len(objectOf(arguments)) == 0 {
		arguments = json.RawMessage("{}")
	}
	call := objectOf(raw)
	function := objectOf(call["function"])
	function["arguments"] = encode(string(arguments))
	call["function"] = encode(function)
	call["id"] = encode(id)
	call["type"] = encode("function")
	return encode(call)
}

// messages are the model's message and its results. A result holds only text, so its files follow in a user's message.
func (r round) messages() []json.RawMessage {
	messages := []json.RawMessage{r.assistant}
	var fileParts []part
	for i, result := range r.results {
		text := result.Text
		if result.IsError {
			text = errorPrefix + text
		}
		messages = append(messages, encode(message{Role: "tool", ToolCallID: r.callIDs[i], Content: encode(text)}))
		if len(result.Files) > 0 {
			label := fmt.Sprintf("What follows belongs to tool result %d of the %d above. It is not a new request.",
				i+1, len(r.results))
			fileParts = append(fileParts, part{Type: "text", Text: &label})
			fileParts = append(fileParts, attachmentParts(result.Files)...)
		}
	}
	if len(fileParts) > 0 {
		messages = append(messages, newMessage("user", fileParts))
	}
	return messages
}
