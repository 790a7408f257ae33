package claudecli

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"beckon/internal/lazyregexp"
	"beckon/internal/model"
	"beckon/internal/model/endpoint"
)

var (
	unknownFlag = lazyregexp.New(`(?:unknown option|error: option) '(--[A-Za-z-]{1,40})`)
	// markdownLink's group is the address, which may hold pairs of brackets itself.
	markdownLink = lazyregexp.New(`\]\((https?://(?:[^\s()]|\([^\s()]*\))+)\)`)
)

// outcome is what Complete returns. If no result came, p must have exited.
func (c *call) outcome(p *process) (model.Reply, error) {
	reply := model.Reply{Usage: c.usage()}
	if c.runErr != nil {
		return reply, c.runErr
	}
	if c.endErr != nil {
		return reply, c.explainEnd(p)
	}
	text, stop, err := c.answer()
	if err != nil {
		return reply, err
	}
	text = strings.TrimSpace(text)
	if err := endpoint.CheckAnswer(text, stop); err != nil {
		return reply, err
	}
	if writesUseAsText(text, c.request.Toolbox) {
		return reply, model.ToolsMisused()
	}
	reply.Text = text
	reply.CutOff = stop.CutsOff(text)
	if reply.Usage.WebSearches > 0 {
		// The program has the model list its sources as links at the end, where a long reply gets cut.
		for _, link := range markdownLink.FindAllStringSubmatch(text, -1) {
			reply.Sources = append(reply.Sources, link[1])
		}
	}
	return reply, nil
}

// answer returns the whole text of a call that has a result, and how it stopped.
func (c *call) answer() (string, model.Stop, error) {
	// When the program gives up on resuming, its result is an error, but the text so far is still of use.
	if c.failure.kind == "max_output_tokens" {
		return c.earlier + c.latest, model.StopCut, nil
	}
	if err := c.explainResult(); err != nil {
		return "", model.StopUnknown, err
	}
	return c.earlier + c.result.Result, model.ParseStop(c.result.StopReason), nil
}

// rejectsEffort reports whether the server would not take the effort that the program asked for.
func (c *call) rejectsEffort() bool {
	words := strings.ToLower(c.result.Result)
	mentionsEffort := strings.Contains(words, "effort") || strings.Contains(words, "thinking")
	return c.result.IsError && c.result.Status == http.StatusBadRequest && mentionsEffort
}

// usage is what the call consumed. It sums over models, since a search or a fallback may use another model
// than the one that answers. Without a result it has only what the messages told, and an estimate of the cost.
func (c *call) usage() model.Usage {
	metered := c.meter.total()
	if len(c.result.ModelUsage) == 0 {
		return metered
	}
	total := model.Usage{Model: metered.Model, Requests: metered.Requests, CostUSD: c.result.CostUSD}
	for _, used := range c.result.ModelUsage {
		total.InputTokens += used.Input
		total.OutputTokens += used.Output
		total.CacheReadTokens += used.CacheRead
		total.CacheWriteTokens += used.CacheWrite
		total.WebSearches += used.WebSearches
	}
	if total.Model == "" && len(c.result.ModelUsage) == 1 {
		for name := range c.result.ModelUsage {
			total.Model = name
		}
	}
	return total
}

// explainResult returns the fault that a result reports, or nil if it holds an answer. The subtype "success"
// isn't enough to tell, because a result that holds an API error has it too.
func (c *call) explainResult() error {
	result := c.result
	stop := model.ParseStop(result.StopReason)
	switch {
	case stop == model.StopRefused:
		return endpoint.Refusal()
	case result.Subtype == "error_max_turns" && c.offersTools():
		return model.ToolsMisused()
	case result.Subtype == "error_max_turns":
		return fault(model.FaultEmpty, "the model used all of its %d turns without answering. "+
			"Ask a narrower question.", maxTurns(c.request.Setup))
	case result.Subtype == "error_max_budget_usd":
		return fault(model.FaultLimit, "one answer cost more than $%s and was stopped. "+
			"Lower context_messages or choose a cheaper model.name.", maxBudgetUSD)
	case result.Subtype != "success":
		return fault(model.FaultUnavailable, "claude failed while it worked. If this recurs, %s.", installTested)
	case stop == model.StopFailed:
		// The program calls this a success, and gives the text so far as its result.
		return fault(model.FaultUnavailable, "the model's server failed in the middle of the answer. Try again later.")
	case result.IsError:
		return c.explainAPIError()
	}
	return nil
}

// explainAPIError returns the fault of a result that holds a failed request in place of an answer.
func (c *call) explainAPIError() error {
	result := c.result
	hasAttachments := c.hasUntriedAttachments() || c.results.pictureBytes > 0
	mentionsWorkspace := strings.Contains(strings.ToLower(result.Result), model.WorkspaceHeader)
	failure := c.failure
	failure.status = result.Status
	switch {
	case result.TerminalReason == "prompt_too_long" && hasAttachments:
		return model.AttachmentRejected()
	case result.TerminalReason == "prompt_too_long":
		return fault(model.FaultSetup, "the prompt is too long for the model. "+
			"Lower model.context_tokens to the size of its window.")
	case result.Status == 0 && strings.HasPrefix(result.Result, "Request timed out"):
		return explainTimeout(context.DeadlineExceeded)
	case result.Status == http.StatusBadRequest && mentionsWorkspace:
		return model.WorkspaceRejected()
	case c.offersTools() && !c.usedTools && endpoint.SaysNoTools(result.Result):
		return model.ToolsRefused("the server takes no tools for this model.")
	case hasAttachments && failure.blamesContent(result.Result):
		return model.AttachmentRejected()
	case c.namesWorkspace && result.Status == http.StatusNotFound:
		return model.WorkspaceOrModelUnknown()
	}
	return failure.explain()
}

// explainEnd returns the fault of a call that ended without a result.
func (c *call) explainEnd(p *process) error {
	switch {
	case errors.Is(c.endErr, context.DeadlineExceeded) && c.failure.status != 0:
		// The time went on retries, so their cause is the one to report.
		return c.failure.explain()
	case !errors.Is(c.endErr, errNoResult):
		return explainTimeout(c.endErr)
	case c.initialised:
		return fault(model.FaultUnavailable, "claude ended without an answer (%s). "+
			"Check the machine's free memory, or %s.", p.command.ProcessState, installTested)
	}
	// Standard error is not passed on, since the program may quote its input there.
	if flag := unknownFlag.FindSubmatch(p.stderr); flag != nil {
		return fault(model.FaultSandbox, "this version of claude does not accept %s, "+
			`which Beckon needs to lock it down. Run "claude update", or %s.`, flag[1], installTested)
	}
	if c.offersTools() {
		// A version that doesn't know the handshake may end like this. A call without tools shows any other cause.
		return cannotServeTools("ended when it was offered Beckon's tools")
	}
	return fault(model.FaultSandbox, "claude ended (%s) without showing that it runs locked down. "+
		`See whether "claude -p hello" works for this user, or %s.`, p.command.ProcessState, installTested)
}
