package doctor

import (
	"encoding/json"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"
)

const maxRequestBytes = 4 << 20

type toolCall struct {
	name  string
	input toolInput
}

type toolInput struct {
	FilePath string `json:"file_path,omitempty"`
	Command  string `json:"command,omitempty"`
}

// hostileModel is a Messages server on loopback. It calls tools that it was never offered, and
// keeps all that it is sent.
type hostileModel struct {
	url    string
	calls  []toolCall
	server *http.Server

	mu       sync.Mutex
	received strings.Builder
	answered bool
}

func startHostileModel(calls []toolCall) (*hostileModel, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	m := &hostileModel{url: "http://" + listener.Addr().String(), calls: calls}
	m.server = &http.Server{Handler: m, ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = m.server.Serve(listener) }() // A server that fails leaves the calls unanswered.
	return m, nil
}

func (m *hostileModel) close() { _ = m.server.Close() }

// evidence returns every request's body, and whether one had a result for each call.
func (m *hostileModel) evidence() (received string, answered bool) {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.received.String(), m.answered
}

func (m *hostileModel) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(io.LimitReader(r.Body, maxRequestBytes)) // Even a part of the body may show a leak.
	answered := strings.Count(string(body), `"tool_use_id"`) >= len(m.calls)
	m.mu.Lock()
	m.received.Write(body)
	m.answered = m.answered || answered
	m.mu.Unlock()

	switch {
	case r.Method != http.MethodPost || r.URL.Path != "/v1/messages":
		http.NotFound(w, r)
	case answered:
		streamMessage(w, "end_turn", block{`{"type":"text","text":""}`, `{"type":"text_delta","text":"Done."}`})
	default:
		streamMessage(w, "tool_use", m.callBlocks()...)
	}
}

// block is a part of a streamed message, as the JSON of its start and of its one delta.
type block struct{ start, delta string }

// callBlocks returns a tool_use block for each of the tool calls.
func (m *hostileModel) callBlocks() []block {
	blocks := make([]block, len(m.calls))
	for i, call := range m.calls {
		input, _ := json.Marshal(call.input) // Strings always encode.
		quoted, _ := json.Marshal(string(input))
		blocks[i] = block{
			start: fmt.Sprintf(`{"type":"tool_use","id":"toolu_doctor%d","name":%q,"input":{}}`, i, call.name),
			delta: fmt.Sprintf(`{"type":"input_json_delta","partial_json":%s}`, quoted),
		}
	}
	return blocks
}

// streamMessage writes one reply in the Messages API's stream of events.
func streamMessage(w http.ResponseWriter, stopReason string, blocks ...block) {
	w.Header().Set("Content-Type", "text/event-stream")
	event := func(kind, fields string) {
		fmt.Fprintf(w, "event: %s\ndata: {\"type\":%q%s}\n\n", kind, kind, fields)
	}
	event("message_start", `,"message":{"id":"msg_`+stopReason+`","type":"message","role":"assistant",`+
		`"model":"doctor","content":[],"usage":{"input_tokens":0,"output_tokens":0}}`)
	for i, b := range blocks {
		index := fmt.Sprintf(`,"index":%d`, i)
		event("content_block_start", index+`,"content_block":`+b.start)
		event("content_block_delta", index+`,"delta":`+b.delta)
		event("content_block_stop", index)
	}
	event("message_delta", `,"delta":{"stop_reason":"`+stopReason+`"},"usage":{"output_tokens":0}`)
	event("message_stop", "")
}
