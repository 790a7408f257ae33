package infer

import (
	"context"
	"fmt"

	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/store"
	"beckon/internal/throttle"
)

const (
	// maxReplyTokens leaves a model room to think before a reply of ordinary length.
	maxReplyTokens = 8192
	// framingTokens is for the chat template around the two prompts.
	framingTokens = 48
)

func replyTokens(settings config.Model) int { return min(settings.ContextTokens/4, maxReplyTokens) }

// PromptTokens is how many tokens a prompt may take beside a setup and the reply.
func PromptTokens(settings config.Model, setup model.Setup) int {
	return settings.ContextTokens - replyTokens(settings) - framingTokens - model.Tokens(setup.System)
}

// checkLimits gives the reason not to make a call at all, or nil.
func (c *Caller) checkLimits(ctx context.Context, settings config.Model, request model.Request) (*model.Error, error) {
	if model.Tokens(request.Prompt)+model.ToolTokens(request.Toolbox.Tools) > PromptTokens(settings, request.Setup) {
		return &model.Error{Fault: model.FaultSetup, Detail: fmt.Sprintf(
			"the persona leaves no room for a question in a window of %d tokens. "+
				"Shorten it, or raise context_tokens and the server's window.", settings.ContextTokens)}, nil
	}
	isOver, err := c.isOverBudget(ctx, settings, 0)
	if err != nil {
		return nil, err
	}
	if !isOver {
		return nil, nil
	}
	return &model.Error{Fault: model.FaultBudget, Detail: fmt.Sprintf(
		"today's budget of %s is spent. Answers resume at midnight, or when you raise daily_budget_usd.",
		model.FormatDollars(settings.DailyBudgetUSD))}, nil
}

// isOverBudget reports whether today's budget is spent, counting a cost that isn't recorded yet.
func (c *Caller) isOverBudget(ctx context.Context, settings config.Model, unrecorded float64) (bool, error) {
	if settings.DailyBudgetUSD == 0 {
		return false, nil
	}
	midnight := throttle.DayStart(c.ledger().Now(), c.Settings.Current().Location)
	spent, err := c.ledger().Spent(ctx, store.AllGroups, midnight)
	if err != nil {
		return false, err
	}
	return spent+unrecorded >= settings.DailyBudgetUSD, nil
}
