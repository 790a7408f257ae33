package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// activityInterval is the unit of time in the activity table.
const activityInterval = 15 * time.Minute

// Activity is how many messages members wrote in a quarter of an hour.
type Activity struct {
	Start    time.Time
	Messages int
}

// Activity returns a group's count for each quarter of an hour that has messages. The first is the quarter in
// which since falls.
func (r Reader) Activity(ctx context.Context, group chat.GroupID, since time.Time) ([]Activity, error) {
	scan := func(row scanner) (Activity, error) {
		var a Activity
		err := row.Scan(timeOf(&a.Start), &a.Messages)
		return a, err
	}
	return queryAll(ctx, r, scan, `
		SELECT quarter * 900000, messages FROM activity
		WHERE group_id = $1 AND quarter >= $2 AND import_id NOT IN (SELECT id FROM imports)`,
		group, millis(since)/activityInterval.Milliseconds())
}

// CountMessages counts a group's stored messages, without the bot's.
func (r Reader) CountMessages(ctx context.Context, group chat.GroupID) (int, error) {
	return queryValue[int](ctx, r, `
		SELECT CAST(COALESCE(SUM(messages), 0) AS BIGINT) FROM activity_totals
		WHERE group_id = $1 AND import_id NOT IN (SELECT id FROM imports)`, group)
}

// Outcome is the state of a question, with its times.
type Outcome struct {
	State    QuestionState
	Accepted time.Time
	// Finished is zero while it is open.
	Finished time.Time
}

// Outcomes returns the outcomes of a group's questions since a time. It leaves out the answered ones
// whose answer hasn't been sent.
func (r Reader) Outcomes(ctx context.Context, group chat.GroupID, since time.Time) ([]Outcome, error) {
	scan := func(row scanner) (Outcome, error) {
		var o Outcome
		err := row.Scan(&o.State, timeOf(&o.Accepted), timeOf(&o.Finished))
		return o, err
	}
	return queryAll(ctx, r, scan, `
		SELECT state, accepted_at, finished_at FROM questions
		WHERE group_id = $1 AND accepted_at >= $2 AND (state <> 'answered' OR reply_sent = 1)`, group, millis(since))
}

// Spending is the cost in dollars of the model calls in a quarter of an hour.
type Spending struct {
	Start time.Time
	Cost  float64
}

// Spending returns what a group's model calls have cost since a time, for each quarter of an hour.
func (r Reader) Spending(ctx context.Context, group chat.GroupID, since time.Time) ([]Spending, error) {
	scan := func(row scanner) (Spending, error) {
		var s Spending
		err := row.Scan(timeOf(&s.Start), &s.Cost)
		return s, err
	}
	return queryAll(ctx, r, scan, `
		SELECT started_at / 900000 * 900000, SUM(cost_usd) FROM model_calls
		WHERE started_at >= $2 AND group_id = $1 GROUP BY 1`,
		group, millis(since))
}
