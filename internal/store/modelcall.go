package store

import (
	"context"
	"time"

	"beckon/internal/chat"
	"beckon/internal/model"
)

// Purpose is what a model call was made for.
type Purpose string

// The purposes.
const (
	PurposeAnswer    Purpose = "answer"
	PurposeRehearsal Purpose = "rehearsal"
	// PurposeSummary is a step of a catch-up or a digest.
	PurposeSummary Purpose = "summary"
	// PurposeReminder is reading a reminder's time that the grammar could not read.
	PurposeReminder Purpose = "reminder"
	PurposeRolling  Purpose = "rolling_summary"
	PurposeAsk      Purpose = "ask"
)

// ModelCall is the record of one call to a model.
type ModelCall struct {
	// Group is zero for a call that was not made for a group.
	Group chat.GroupID
	// Decision is that on the question which the call was made for, or zero.
	Decision DecisionID
	Purpose  Purpose
	Backend  string
	Started  time.Time
	Duration time.Duration
	model.Usage
	// Failure is zero for a call that succeeded.
	Failure model.Error
	// ThinkingServer is the server's fingerprint if the reply began inside its thinking, and else empty.
	ThinkingServer string
}

// AddModelCall records a call.
func (tx *Tx) AddModelCall(ctx context.Context, c ModelCall) error {
	return tx.exec(ctx, `
		INSERT INTO model_calls (group_id, purpose, backend, model, started_at, milliseconds,
			input_tokens, output_tokens, cache_read_tokens, cache_write_tokens, web_searches, cost_usd,
			fault, detail, thinking_server, decision_id, requests)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15, $16, $17)`,
		orNull(c.Group), c.Purpose, c.Backend, c.Model, millis(c.Started), c.Duration.Milliseconds(),
		c.InputTokens, c.OutputTokens, c.CacheReadTokens, c.CacheWriteTokens, c.WebSearches, c.CostUSD,
		c.Failure.Fault, c.Failure.Detail, c.ThinkingServer, c.Decision, c.Requests)
}

const selectModelCall = `
	SELECT COALESCE(group_id, 0), purpose, backend, model, started_at, milliseconds,
		input_tokens, output_tokens, cache_read_tokens, cache_write_tokens, web_searches, cost_usd,
		fault, detail, thinking_server, decision_id, requests
	FROM model_calls `

func scanModelCall(row scanner) (ModelCall, error) {
	var c ModelCall
	var milliseconds int64
	err := row.Scan(&c.Group, &c.Purpose, &c.Backend, &c.Model, timeOf(&c.Started), &milliseconds,
		&c.InputTokens, &c.OutputTokens, &c.CacheReadTokens, &c.CacheWriteTokens, &c.WebSearches, &c.CostUSD,
		&c.Failure.Fault, &c.Failure.Detail, &c.ThinkingServer, &c.Decision, &c.Requests)
	c.Duration = time.Duration(milliseconds) * time.Millisecond
	return c, err
}

// IsThinkingServer reports whether a call since a time was recorded with this ThinkingServer.
func (r Reader) IsThinkingServer(ctx context.Context, fingerprint string, since time.Time) (bool, error) {
	return queryValue[bool](ctx, r,
		`SELECT EXISTS (SELECT 1 FROM model_calls WHERE started_at >= $1 AND thinking_server = $2)`,
		millis(since), fingerprint)
}

// LastModelCall returns the most recent call, if there has been one.
func (r Reader) LastModelCall(ctx context.Context) (ModelCall, bool, error) {
	return queryOne(ctx, r, scanModelCall, selectModelCall+`ORDER BY id DESC LIMIT 1`)
}

// ModelCalls returns the calls since a time, oldest first, for one group or AllGroups.
func (r Reader) ModelCalls(ctx context.Context, group chat.GroupID, since time.Time) ([]ModelCall, error) {
	return queryAll(ctx, r, scanModelCall, selectModelCall+`
		WHERE started_at >= $2 AND ($1 = 0 OR group_id = $1) ORDER BY started_at, id`,
		group, millis(since))
}

// Spent is the cost in dollars of the calls since a time, for one group or AllGroups.
func (r Reader) Spent(ctx context.Context, group chat.GroupID, since time.Time) (float64, error) {
	return queryValue[float64](ctx, r, `
		SELECT COALESCE(SUM(cost_usd), 0) FROM model_calls
		WHERE started_at >= $2 AND started_at < $3 AND ($1 = 0 OR group_id = $1)`,
		group, millis(since), millis(r.Now().Add(clockSlack)))
}
