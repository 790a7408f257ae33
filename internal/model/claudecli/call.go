package claudecli

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"io"
	"strings"
	"time"

	"beckon/internal/model"
)

const maxOutput = 8 << 20

var errNoResult = errors.New("output ended without a result")

// call is what one process has said about one request.
type call struct {
	request model.Request
	// namesWorkspace says that the program was given a workspace to send.
	namesWorkspace bool

	initialised bool
	model       string
	fellBack    bool
	counted     string      // the last message in spent; each of its blocks repeats the usage
	spent       model.Usage // as far as the messages tell, for a run that has no result
	earlier     string      // the answer up to the last resumption
	latest      string      // the answer since then
	failure     apiFailure  // the last one, unless the model has spoken since
	result      event
	// end is why no result came. It is nil if one did.
	end error
}

// converse sends the prompt and follows the output until the outcome is known.
func (c *call) converse(ctx context.Context, p *process) {
	defer context.AfterFunc(ctx, p.interruptReads)()
	go func() {
		// A long prompt fills the pipe. If the process doesn't take it, its output tells why.
		_, _ = p.stdin.Write(inputLine(c.request.Prompt, c.request.Attachments...))
		_ = p.stdin.Close()
	}()
	c.end = c.follow(ctx, p.stdout)
	if errors.Is(c.end, errNoResult) {
		select {
		case <-p.exited:
		case <-ctx.Done():
			c.end = ctx.Err()
		}
	}
}

func (c *call) follow(ctx context.Context, stdout io.Reader) error {
	limited := &io.LimitedReader{R: stdout, N: maxOutput}
	lines := bufio.NewScanner(limited)
	lines.Buffer(nil, maxOutput+1)
	for lines.Scan() {
		var e event
		// Other kinds of event may use the same names for other shapes, and other lines are noise.
		if err := json.Unmarshal(lines.Bytes(), &e); err != nil && (e.Subtype == "init" || e.Type == "result") {
			return unconfined("reported in a form that Beckon can't read")
		}
		if err := c.note(ctx, e); err != nil || e.Type == "result" {
			return err
		}
	}
	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case limited.N == 0:
		return fault(model.FaultUnavailable, "claude wrote more than %d MiB and was stopped. If this recurs, %s.",
			maxOutput>>20, installTested)
	default:
		return errNoResult
	}
}

// note takes in one event. An error ends the call.
func (c *call) note(ctx context.Context, e event) error {
	if (e.Type == "assistant" || e.Type == "result") && !c.initialised {
		return unconfined("answered without first listing its tools")
	}
	switch e.Type {
	case "system":
		return c.noteSystem(ctx, e)
	case "assistant":
		// The program would ask again without the file, and the model answer as if none had been sent.
		if e.APIError == "media_removed" && len(c.request.Attachments) > 0 {
			return model.AttachmentRejected()
		}
		c.noteAssistant(e)
	case "user":
		if asksToResume(e.Message.text()) {
			c.earlier, c.latest = c.earlier+c.latest, ""
		} else {
			c.earlier, c.latest = "", ""
		}
	case "rate_limit_event":
		c.failure.plan = e.RateLimit
	case "result":
		c.result = e
	}
	return nil
}

// asksToResume recognises what the program tells a model that has hit its output limit or lost its connection.
// The result then holds only the text that came after it.
func asksToResume(notice string) bool {
	return strings.HasPrefix(notice, "Output token limit hit") ||
		strings.HasPrefix(notice, "Your response above was cut off")
}

func (c *call) noteSystem(ctx context.Context, e event) error {
	switch e.Subtype {
	case "init":
		c.initialised = true
		return checkInit(e, c.request.Setup)
	case "hook_started", "hook_response":
		return unconfined("ran a hook")
	case "model_fallback":
		c.fellBack = true
	case "api_retry":
		c.failure.kind, c.failure.status = e.Error, e.RetryStatus
		delay := time.Duration(e.RetryDelayMS) * time.Millisecond
		if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) < delay {
			return c.failure.explain()
		}
	}
	return nil
}

func (c *call) noteAssistant(e event) {
	if e.Error != "" {
		c.failure.kind = e.Error
		return
	}
	c.failure = apiFailure{}
	c.model = e.Message.Model
	c.latest += e.Message.text()
	if used := e.Message.Usage; e.Message.ID != c.counted {
		c.counted = e.Message.ID
		c.spent.InputTokens += used.Input
		c.spent.OutputTokens += used.Output
		c.spent.CacheReadTokens += used.CacheRead
		c.spent.CacheWriteTokens += used.CacheWrite
	}
}
