package store

import (
	"context"
	"time"
)

// PostponeQuestion has a leased question, and so its group, wait until a time. The attempt isn't counted.
func (tx *Tx) PostponeQuestion(ctx context.Context, q Question, until time.Time) error {
	return tx.exec(ctx, `
		UPDATE questions SET leased_until = $4, attempts = attempts - 1 WHERE id = $1 AND attempts = $2 AND steps = $3`,
		q.ID, q.Attempts, q.Steps, millis(until))
}
