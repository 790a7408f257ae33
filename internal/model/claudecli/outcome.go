package claudecli

import (
	"context"
	"errors"
	"regexp"
	"strings"

	"beckon/internal/model"
)

var unknownFlag = regexp.MustCompile(`(?:unknown option|error: option) '(--[A-Za-z-]{1,40})`)

// outcome is what Complete returns. If no result came, p must have exited.
func (c *call) outcome(p *process) (model.Reply, error) {
	reply := model.Reply{Usage: c.usage()}
	if c.end != nil {
		return reply, c.explainEnd(p)
	}
	text := c.earlier + c.result.Result
	reply.CutOff = c.result.StopReason == "max_tokens"
	if c.failure.kind == "max_output_tokens" {
		text, reply.CutOff = c.earlier+c.latest, true
	} else if err := c.explainResult(); err != nil {
		return reply, err
	}
	if reply.Text = strings.TrimSpace(text); reply.Text == "" {
		return reply, fault(model.FaultEmpty, "the model wrote no answer. If this recurs, check the persona or try another model.name.")
	}
	return reply, nil
}

// usage sums over models, since a search or a fallback may use another than the one that answers.
func (c *call) usage() model.Usage {
	total := c.spent
	if len(c.result.ModelUsage) > 0 {
		total = model.Usage{}
	}
	for _, used := range c.result.ModelUsage {
		total.InputTokens += used.Input
		total.OutputTokens += used.Output
		total.CacheReadTokens += used.CacheRead
		total.CacheWriteTokens += used.CacheWrite
		total.WebSearches += used.WebSearches
	}
	total.Model, total.CostUSD = c.model, c.result.CostUSD
	if total.Model == "" && len(c.result.ModelUsage) == 1 {
		for name := range c.result.ModelUsage {
			total.Model = name
		}
	}
	return total
}

// explainResult is nil for a result that holds an answer. One that holds an API error has the
// subtype "success" too.
func (c *call) explainResult() error {
	result := c.result
	switch {
	case result.StopReason == "refusal":
		return fault(model.FaultRefusal, "the model declined to answer. If this recurs, check the persona and the group's recent messages.")
	case result.Subtype == "error_max_turns":
		return fault(model.FaultEmpty, "the model used all of its %s turns without answering. Ask a narrower question.", maxTurns)
	case result.Subtype == "error_max_budget_usd":
		return fault(model.FaultLimit, "one answer cost more than $%s and was stopped. "+
			"Lower context_messages or choose a cheaper model.name.", maxBudgetUSD)
	case result.Subtype != "success":
		return fault(model.FaultUnavailable, "claude failed while it worked. If this recurs, %s.", installTested)
	case !result.IsError:
		return nil
	case result.TerminalReason == "prompt_too_long":
		return fault(model.FaultSetup, "the prompt is too long for the model. Lower model.context_tokens to the size of its window.")
	case result.Status == 0 && strings.HasPrefix(result.Result, "Request timed out"):
		return interrupted(context.DeadlineExceeded)
	}
	failure := c.failure
	failure.status = result.Status
	if len(c.request.Attachments) > 0 && failure.blamesContent(result.Result) {
		return model.AttachmentRejected()
	}
	return failure.explain()
}

func (c *call) explainEnd(p *process) error {
	switch {
	case errors.Is(c.end, context.DeadlineExceeded) && c.failure.status != 0:
		// The time went on retries, so their cause is the one to report.
		return c.failure.explain()
	case !errors.Is(c.end, errNoResult):
		return interrupted(c.end)
	case c.initialised:
		return fault(model.FaultUnavailable, "claude ended without an answer (%s). Check the machine's free memory, or %s.",
			p.command.ProcessState, installTested)
	}
	// Standard error is not passed on, since the program may quote its input there.
	if flag := unknownFlag.FindSubmatch(p.stderr); flag != nil {
		return fault(model.FaultSandbox, "this version of claude does not accept %s, which Beckon needs to lock it down. "+
			`Run "claude update", or %s.`, flag[1], installTested)
	}
	return fault(model.FaultSandbox, "claude ended (%s) without showing that it runs locked down. "+
		`See whether "claude -p hello" works for this user, or %s.`, p.command.ProcessState, installTested)
}
