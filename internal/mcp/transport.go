package mcp

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"beckon/internal/markup"
	"beckon/internal/terminal"
)

const (
	maxLineBytes = 16 << 20
	// maxErrorChars keeps an error from repeating a huge request.
	maxErrorChars = 300
)

// lineTransport carries one message on each line. Unlike the SDK's own, it answers a bad line and goes on.
type lineTransport struct {
	in       io.ReadCloser
	messages chan jsonrpc.Message
	// readErr says why messages was closed.
	readErr error

	writing sync.Mutex
	out     io.WriteCloser

	closing sync.Once
	closed  chan struct{}
}

func newLineTransport(in io.ReadCloser, out io.WriteCloser) *lineTransport {
	return &lineTransport{in: in, out: out, messages: make(chan jsonrpc.Message), closed: make(chan struct{})}
}

// Connect reads in the background, because a read of standard input can't be interrupted.
func (t *lineTransport) Connect(context.Context) (sdk.Connection, error) {
	go func() {
		t.readErr = t.readMessages()
		close(t.messages)
	}()
	return t, nil
}

func (t *lineTransport) readMessages() error {
	reader := bufio.NewReader(t.in)
	for {
		line, err := readLine(reader)
		if err != nil {
			return err
		}
		if len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		message, refusal := decodeLine(line)
		if refusal != nil {
			if err := t.refuse(refusal); err != nil {
				return err
			}
			continue
		}
		select {
		case t.messages <- message:
		case <-t.closed:
			return io.EOF
		}
	}
}

// readLine reads a whole line, but keeps little more of it than maxLineBytes.
func readLine(reader *bufio.Reader) ([]byte, error) {
	var line []byte
	for {
		part, continues, err := reader.ReadLine()
		if err != nil {
			return nil, err
		}
		if len(line) <= maxLineBytes {
			line = append(line, part...)
		}
		if !continues {
			return line, nil
		}
	}
}

func decodeLine(line []byte) (jsonrpc.Message, *jsonrpc.Error) {
	if len(line) > maxLineBytes {
		reason := fmt.Sprintf("a line may have at most %d MiB", maxLineBytes>>20)
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: reason}
	}
	if !json.Valid(line) {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeParseError, Message: "parse error: the line is not JSON"}
	}
	message, err := jsonrpc.DecodeMessage(line)
	if err != nil {
		return nil, &jsonrpc.Error{Code: jsonrpc.CodeInvalidRequest, Message: "a line must be one JSON-RPC 2.0 message"}
	}
	return message, nil
}

// refuse answers a line whose ID is unknown. JSON-RPC wants a null there, which the SDK can't write.
func (t *lineTransport) refuse(refusal *jsonrpc.Error) error {
	encoded, err := json.Marshal(refusal)
	if err != nil {
		return err
	}
	return t.writeLine(`{"jsonrpc":"2.0","id":null,"error":` + string(encoded) + `}`)
}

func (t *lineTransport) Read(ctx context.Context) (jsonrpc.Message, error) {
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-t.closed:
		return nil, io.EOF
	case message, open := <-t.messages:
		if !open {
			return nil, t.readErr
		}
		return message, nil
	}
}

func (t *lineTransport) Write(_ context.Context, message jsonrpc.Message) error {
	if response, ok := message.(*jsonrpc.Response); ok && response.Error != nil {
		message = &jsonrpc.Response{ID: response.ID, Error: shortened(response.Error)}
	}
	encoded, err := jsonrpc.EncodeMessage(message)
	if err != nil {
		return err
	}
	return t.writeLine(string(encoded))
}

func shortened(err error) error {
	text := markup.Cut(err.Error(), maxErrorChars)
	if text == err.Error() {
		return err
	}
	short := &jsonrpc.Error{Code: jsonrpc.CodeInvalidParams, Message: text}
	if coded, ok := errors.AsType[*jsonrpc.Error](err); ok {
		short.Code = coded.Code
	}
	return short
}

func (t *lineTransport) writeLine(encoded string) error {
	t.writing.Lock()
	defer t.writing.Unlock()
	_, err := io.WriteString(t.out, terminal.EscapeJSON(encoded)+"\n")
	return err
}

func (t *lineTransport) Close() error {
	var err error
	t.closing.Do(func() {
		close(t.closed)
		err = errors.Join(t.in.Close(), t.out.Close())
	})
	return err
}

func (t *lineTransport) SessionID() string { return "" }
