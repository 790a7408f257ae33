package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// DigestRun is how far a group's scheduled digests have come.
type DigestRun struct {
	// Slot is the last that was dealt with, and Covered the end of the last period that was summarised.
	Slot, Covered time.Time
	// Calls counts those made toward the next digest, and RetryAt follows one that failed.
	Calls   int
	RetryAt time.Time
}

// DigestRun returns a group's record, if its digests have ever been on.
func (r Reader) DigestRun(ctx context.Context, group chat.GroupID) (DigestRun, bool, error) {
	return queryOne(ctx, r, func(row scanner) (DigestRun, error) {
		var run DigestRun
		err := row.Scan(timeOf(&run.Slot), timeOf(&run.Covered), &run.Calls, timeOf(&run.RetryAt))
		return run, err
	}, `SELECT slot, covered, calls, retry_at FROM digest_runs WHERE group_id = $1`, group)
}

// SetDigestRun replaces a group's record.
func (tx *Tx) SetDigestRun(ctx context.Context, group chat.GroupID, run DigestRun) error {
	return tx.exec(ctx, `
		INSERT INTO digest_runs VALUES ($1, $2, $3, $4, $5) ON CONFLICT (group_id)
		DO UPDATE SET slot = excluded.slot, covered = excluded.covered, calls = excluded.calls, retry_at = excluded.retry_at`,
		group, millis(run.Slot), millis(run.Covered), run.Calls, millis(run.RetryAt))
}
