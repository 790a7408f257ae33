package modeltest

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"strconv"
)

// statusOverloaded is Anthropic's own status for a busy model.
const statusOverloaded = 529

type message struct {
	ID         string  `json:"id"`
	Type       string  `json:"type"`
	Role       string  `json:"role"`
	Model      string  `json:"model"`
	Content    []block `json:"content"`
	StopReason Stop    `json:"stop_reason,omitempty"`
	Usage      usage   `json:"usage"`
}

type usage struct {
	Input       int `json:"input_tokens"`
	Output      int `json:"output_tokens"`
	CacheRead   int `json:"cache_read_input_tokens"`
	CacheWrite  int `json:"cache_creation_input_tokens"`
	ServerTools struct {
		WebSearches int `json:"web_search_requests"`
	} `json:"server_tool_use"`
}

// block is a content block or a delta. Its texts are pointers because a stream opens with empty ones.
type block struct {
	Type        string          `json:"type,omitempty"`
	Text        *string         `json:"text,omitempty"`
	Thinking    *string         `json:"thinking,omitempty"`
	Signature   string          `json:"signature,omitempty"`
	ID          string          `json:"id,omitempty"`
	Name        string          `json:"name,omitempty"`
	Input       json.RawMessage `json:"input,omitempty"`
	PartialJSON string          `json:"partial_json,omitempty"`
	StopReason  Stop            `json:"stop_reason,omitempty"`
}

type streamEvent struct {
	Type    string   `json:"type"`
	Message *message `json:"message,omitempty"`
	Index   *int     `json:"index,omitempty"`
	Block   *block   `json:"content_block,omitempty"`
	Delta   *block   `json:"delta,omitempty"`
	Usage   *usage   `json:"usage,omitempty"`
}

func (r Reply) message(model string) message {
	m := message{
		ID: "msg_" + rand.Text(), Type: "message", Role: "assistant", Model: model, Content: []block{},
		Usage: usage{
			Input:      InputTokens,
			Output:     OutputTokens,
			CacheRead:  CacheReadTokens,
			CacheWrite: CacheWriteTokens,
		},
	}
	m.Usage.ServerTools.WebSearches = r.WebSearches
	if r.Thinking != "" {
		m.Content = append(m.Content, block{Type: "thinking", Thinking: &r.Thinking, Signature: "c2lnbmVk"})
	}
	if r.Text != "" {
		m.Content = append(m.Content, block{Type: "text", Text: &r.Text})
	}
	natural := Stop("end_turn")
	for _, call := range r.Calls {
		natural = "tool_use"
		input := json.RawMessage(cmp.Or(call.Input, "{}"))
		toolUse := block{Type: "tool_use", ID: "toolu_" + rand.Text(), Name: call.Name, Input: input}
		m.Content = append(m.Content, toolUse)
	}
	m.StopReason = cmp.Or(r.Stop, natural)
	return m
}

// Write errors are dropped throughout this file: tests make clients hang up on purpose.
func writeWhole(w http.ResponseWriter, m message) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(m)
}

func writeStreamStart(w http.ResponseWriter, m message) {
	w.Header().Set("Content-Type", "text/event-stream")
	head := m
	head.Content, head.StopReason, head.Usage.Output = []block{}, "", 1
	writeEvent(w, streamEvent{Type: "message_start", Message: &head})
	for i, whole := range m.Content {
		opening, deltas := whole.split()
		writeEvent(w, streamEvent{Type: "content_block_start", Index: &i, Block: &opening})
		for _, delta := range deltas {
			writeEvent(w, streamEvent{Type: "content_block_delta", Index: &i, Delta: &delta})
		}
		writeEvent(w, streamEvent{Type: "content_block_stop", Index: &i})
	}
}

func writeStreamEnd(w http.ResponseWriter, m message) {
	writeEvent(w, streamEvent{Type: "message_delta", Delta: &block{StopReason: m.StopReason}, Usage: &m.Usage})
	writeEvent(w, streamEvent{Type: "message_stop"})
}

// split gives a block as a stream carries it.
func (b block) split() (opening block, deltas []block) {
	switch b.Type {
	case "thinking":
		return block{Type: b.Type, Thinking: new("")},
			[]block{{Type: "thinking_delta", Thinking: b.Thinking}, {Type: "signature_delta", Signature: b.Signature}}
	case "tool_use":
		return block{Type: b.Type, ID: b.ID, Name: b.Name, Input: json.RawMessage("{}")},
			[]block{{Type: "input_json_delta", PartialJSON: string(b.Input)}}
	default:
		return block{Type: b.Type, Text: new("")}, []block{{Type: "text_delta", Text: b.Text}}
	}
}

func writeEvent(w http.ResponseWriter, event streamEvent) {
	data, _ := json.Marshal(event)
	fmt.Fprintf(w, "event: %s\ndata: %s\n\n", event.Type, data)
	_ = http.NewResponseController(w).Flush()
}

func writeVerbatim(w http.ResponseWriter, reply Reply) {
	w.WriteHeader(cmp.Or(reply.Status, http.StatusOK))
	fmt.Fprint(w, reply.Body)
}

// writeError's shape is one that clients of both APIs read.
func writeError(w http.ResponseWriter, reply Reply) {
	maps.Copy(w.Header(), reply.Header)
	w.Header().Set("Content-Type", "application/json")
	if reply.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(reply.RetryAfter.Seconds())))
	}
	w.WriteHeader(reply.Status)
	text, _ := json.Marshal(cmp.Or(reply.Text, "scripted failure"))
	fmt.Fprintf(w, `{"type":"error","error":{"type":%q,"message":%s}}`, errorType(reply.Status), text)
}

func errorType(status int) string {
	switch status {
	case http.StatusBadRequest:
		return "invalid_request_error"
	case http.StatusUnauthorized:
		return "authentication_error"
	case http.StatusForbidden:
		return "permission_error"
	case http.StatusNotFound:
		return "not_found_error"
	case http.StatusTooManyRequests:
		return "rate_limit_error"
	case statusOverloaded:
		return "overloaded_error"
	default:
		return "api_error"
	}
}
