package infer

import (
	"context"
	"slices"
	"time"

	"beckon/internal/clock"
	"beckon/internal/config"
	"beckon/internal/model"
)

// toolRefusalMemory is how long a back end that refused tools is asked without them. Its owner may change the
// server or update the program, which Beckon's settings don't show.
const toolRefusalMemory = time.Hour

// TakesTools reports whether a call may offer tools: the settings allow it, and the back end hasn't lately refused.
func (c *Caller) TakesTools() bool {
	backend := c.Backends.useCurrent()
	defer backend.calls.Done()
	refused := backend.refusedTools.Load()
	return backend.settings.Tools && (refused == nil || c.DB.Now().Sub(*refused).Abs() > toolRefusalMemory)
}

// Secrets are the strings that nothing which the model writes may hold.
func (c *Caller) Secrets() []string {
	backend := c.Backends.useCurrent()
	defer backend.calls.Done()
	return c.secretsWith(backend)
}

func (c *Caller) secretsWith(backend *openBackend) []string {
	return slices.Concat(backend.Secrets(), c.Settings.Current().SecretURLs())
}

// complete makes the call. The timeout in the settings is for each request, so a call with tools may take longer.
func (c *Caller) complete(ctx context.Context, backend *openBackend, request model.Request) completion {
	settings := backend.settings
	if request.Toolbox.IsEmpty() {
		ctx, cancel := context.WithTimeout(ctx, settings.Timeout)
		defer cancel()
		reply, err := backend.Complete(ctx, request)
		return completion{reply: reply, modelErr: err}
	}

	var done completion
	run, elapsed := request.Toolbox.Run, clock.Stopwatch()
	request.Toolbox.RequestTimeout = settings.Timeout
	request.Toolbox.Run = func(ctx context.Context, use model.ToolUse) (result model.ToolResult, err error) {
		defer func() { done.toolErr = err }()
		if use.IsLast, err = c.isLastRound(ctx, settings, elapsed(), use.Spent); err != nil {
			return model.ToolResult{}, err
		}
		return run(ctx, use)
	}
	done.reply, done.modelErr = backend.Complete(ctx, request)
	return done
}

// completion is how a back end's call ended.
type completion struct {
	reply    model.Reply
	modelErr error
	// toolErr is Beckon's own failure while it ran a tool, which is no fault of the model.
	toolErr error
}

// isLastRound reports whether a call has used up its time or the day's budget, so that the model must answer.
func (c *Caller) isLastRound(
	ctx context.Context, settings config.Model, elapsed time.Duration, spent model.Usage,
) (bool, error) {
	if elapsed >= settings.Timeout {
		return true, nil
	}
	return c.isOverBudget(ctx, settings, spent.CostUSD)
}
