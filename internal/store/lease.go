package store

import (
	"context"
	"time"
)

// nextQuestion selects the question to answer next. A group's questions are answered one at a time and in order,
// so a lease on one question holds up its whole group. A lease that ends over an hour from now is ignored, since it
// is from before the clock was set back. A catch-up that has begun lets every other question go first.
// A question that waits for its not_before is passed over, unless that too is over an hour away.
const nextQuestion = `
	SELECT id FROM questions WHERE state = 'open' AND (not_before <= $1 OR not_before > $1 + 3600000)
		AND group_id NOT IN (SELECT group_id FROM questions
			WHERE state = 'open' AND leased_until > $1 AND leased_until < $1 + 3600000)
	ORDER BY steps > 0, id LIMIT 1`

// HasQuestion reports whether LeaseQuestion would find one.
func (r Reader) HasQuestion(ctx context.Context, now time.Time) (bool, error) {
	return queryValue[bool](ctx, r, `SELECT EXISTS (`+nextQuestion+`)`, millis(now))
}

// LeaseQuestion takes the oldest question of any group in which none is being answered.
func (tx *Tx) LeaseQuestion(ctx context.Context, now, until time.Time) (Question, bool, error) {
	scan := func(row scanner) (Question, error) {
		var q Question
		err := row.Scan(&q.ID, &q.Group, &q.Message, &q.Decision, timeOf(&q.Asked),
			&q.Attempts, &q.Steps, &q.Awaited, &q.AwaitedFor, &q.AwaitedLang, &q.About)
		return q, err
	}
	return queryOne(ctx, tx.Reader, scan, `
		UPDATE questions SET leased_until = $2, attempts = attempts + 1 WHERE id = (`+nextQuestion+`)
		RETURNING id, group_id, message_id, decision_id, asked_at, attempts, steps, awaited, awaited_for,
			awaited_language, about_group`,
		millis(now), millis(until))
}

// ReleaseQuestions ends every lease. Only the process that holds the data folder may call it.
func (tx *Tx) ReleaseQuestions(ctx context.Context) error {
	return tx.exec(ctx, `UPDATE questions SET leased_until = 0 WHERE state = 'open'`)
}

// RenewLease extends a lease, to show that its worker is alive. It does nothing if the lease has been lost.
func (tx *Tx) RenewLease(ctx context.Context, q Question, until time.Time) error {
	return tx.exec(ctx, `
		UPDATE questions SET leased_until = $4 WHERE id = $1 AND attempts = $2 AND steps = $3 AND leased_until > 0`,
		q.ID, q.Attempts, q.Steps, millis(until))
}

// HoldsLease reports whether the worker that leased q still has it. It is false once the question has ended, or
// another worker has taken it because this one seemed dead.
func (r Reader) HoldsLease(ctx context.Context, q Question) (bool, error) {
	return queryValue[bool](ctx, r, `
		SELECT state = 'open' AND attempts = $2 AND steps = $3 FROM questions WHERE id = $1`, q.ID, q.Attempts, q.Steps)
}

// ReleaseQuestion ends a lease, so that the question is taken again.
func (tx *Tx) ReleaseQuestion(ctx context.Context, q Question) error {
	return tx.exec(ctx, `UPDATE questions SET leased_until = 0 WHERE id = $1 AND attempts = $2 AND steps = $3`,
		q.ID, q.Attempts, q.Steps)
}

// StepQuestion counts a catch-up's model calls, and puts the question back in the queue.
func (tx *Tx) StepQuestion(ctx context.Context, q Question, calls int) error {
	return tx.exec(ctx, `
		UPDATE questions SET leased_until = 0, attempts = 0, steps = steps + $2 WHERE id = $1`, q.ID, calls)
}

// PostponeQuestion makes a leased question, and so its group, wait until a time. The attempt isn't counted.
func (tx *Tx) PostponeQuestion(ctx context.Context, q Question, until time.Time) error {
	return tx.exec(ctx, `
		UPDATE questions SET leased_until = $4, attempts = attempts - 1 WHERE id = $1 AND attempts = $2 AND steps = $3`,
		q.ID, q.Attempts, q.Steps, millis(until))
}
