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

	// initialised means that the process has sent its init event, which lists its tools.
	initialised bool
	// model is the one that last wrote. fellBack means that the program chose another than the one asked for.
	model    string
	fellBack bool
	// spent sums the usage in the model's messages, for a process that ends without a result.
	spent model.Usage
	// counted is the last message that was added to spent. Each block of a message repeats its usage.
	counted string
	// The program may have the model resume an answer that was cut off. earlier is the text up to the last
	// resumption, and latest is the text since then.
	earlier, latest string
	// failure is the last failed request, unless the model has written since.
	failure apiFailure
	result  event
	// endErr is why no result came. It is nil if one did.
	endErr error
}

// exchange sends the prompt and follows the output until the outcome is known.
func (c *call) exchange(ctx context.Context, p *process) {
	stopWatching := context.AfterFunc(ctx, p.interruptReads)
	defer stopWatching()
	go func() {
		// A long prompt fills the pipe. If the process doesn't take it, its output tells why.
		_, _ = p.stdin.Write(inputLine(c.request.Prompt, c.request.Attachments...))
		_ = p.stdin.Close()
	}()
	c.endErr = c.readEvents(ctx, p.stdout)
	if errors.Is(c.endErr, errNoResult) {
		// Explaining this needs the exit status and standard error, which are ready only after the exit.
		select {
		case <-p.exited:
		case <-ctx.Done():
			c.endErr = ctx.Err()
		}
	}
}

// readEvents reads events until the result. It returns nil if one came, and otherwise why not.
func (c *call) readEvents(ctx context.Context, stdout io.Reader) error {
	limited := &io.LimitedReader{R: stdout, N: maxOutput}
	lines := bufio.NewScanner(limited)
	lines.Buffer(nil, maxOutput+1)
	for lines.Scan() {
		var e event
		if err := json.Unmarshal(lines.Bytes(), &e); err != nil {
			// Only these two events must decode in full. Others may use the same names for other shapes,
			// so what did decode is used. A line that isn't JSON leaves e empty, and is ignored.
			if e.Subtype == "init" || e.Type == "result" {
				return notLockedDown("reported in a form that Beckon can't read")
			}
		}
		if err := c.handleEvent(ctx, e); err != nil {
			return err
		}
		if e.Type == "result" {
			return nil
		}
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if limited.N == 0 {
		return fault(model.FaultUnavailable, "claude wrote more than %d MiB and was stopped. If this recurs, %s.",
			maxOutput>>20, installTested)
	}
	return errNoResult
}

// handleEvent takes in one event. An error ends the call.
func (c *call) handleEvent(ctx context.Context, e event) error {
	isAnswer := e.Type == "assistant" || e.Type == "result"
	if isAnswer && !c.initialised {
		return notLockedDown("answered without first listing its tools")
	}
	switch e.Type {
	case "system":
		return c.handleSystem(ctx, e)
	case "assistant":
		// The program would ask again without the file, and the model would answer as if none had been sent.
		if e.APIError == "media_removed" && len(c.request.Attachments) > 0 {
			return model.AttachmentRejected()
		}
		c.handleAssistant(e)
	case "user":
		if asksToResume(e.Message.text()) {
			c.earlier += c.latest
		} else {
			// This is a tool's result, so the text before it only announced the tool and isn't the answer.
			c.earlier = ""
		}
		c.latest = ""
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

// handleSystem takes in an event in which the program reports on itself. An error ends the call.
func (c *call) handleSystem(ctx context.Context, e event) error {
	switch e.Subtype {
	case "init":
		c.initialised = true
		return checkInit(e, c.request.Setup)
	case "hook_started", "hook_response":
		return notLockedDown("ran a hook")
	case "model_fallback":
		c.fellBack = true
	case "api_retry":
		c.failure.kind = e.Error
		c.failure.status = e.RetryStatus
		// There is no use in waiting for a retry that would come after the deadline.
		delay := time.Duration(e.RetryDelayMS) * time.Millisecond
		if deadline, ok := ctx.Deadline(); ok && time.Until(deadline) < delay {
			return c.failure.explain()
		}
	}
	return nil
}

// handleAssistant takes in a part of the model's answer, or the program's notice that a request failed.
func (c *call) handleAssistant(e event) {
	if e.Error != "" {
		c.failure.kind = e.Error
		return
	}
	c.failure = apiFailure{}
	c.model = e.Message.Model
	c.latest += e.Message.text()
	if e.Message.ID != c.counted {
		used := e.Message.Usage
		c.counted = e.Message.ID
		c.spent.InputTokens += used.Input
		c.spent.OutputTokens += used.Output
		c.spent.CacheReadTokens += used.CacheRead
		c.spent.CacheWriteTokens += used.CacheWrite
	}
}
