package store

import (
	"context"
	"time"
)

// PendingHistory points to a part of the phone's history that is still to be downloaded.
type PendingHistory struct {
	ID       string
	Notice   []byte
	Attempts int
}

// AddPendingHistory records a part that begins at since, unless it is known.
func (tx *Tx) AddPendingHistory(ctx context.Context, id string, notice []byte, since time.Time) error {
	return tx.exec(ctx, `INSERT INTO pending_history (id, notice, since) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
		id, notice, millis(since))
}

// DueHistory returns the oldest part that may be tried now.
func (r Reader) DueHistory(ctx context.Context, now time.Time) (PendingHistory, bool, error) {
	return one(ctx, r, func(row scanner) (PendingHistory, error) {
		var part PendingHistory
		err := row.Scan(&part.ID, &part.Notice, &part.Attempts)
		return part, err
	}, `SELECT id, notice, attempts FROM pending_history WHERE due_at <= $1 ORDER BY since, id LIMIT 1`, millis(now))
}

// AttemptHistory counts an attempt at a part, and sets the time of the next.
func (tx *Tx) AttemptHistory(ctx context.Context, id string, next time.Time) error {
	return tx.exec(ctx, `UPDATE pending_history SET attempts = attempts + 1, due_at = $2 WHERE id = $1`, id, millis(next))
}

// DropPendingHistory erases a part's pointer, whose key opens unlisted chats too.
func (tx *Tx) DropPendingHistory(ctx context.Context, id string) error {
	return tx.dropPointers(ctx, `DELETE FROM pending_history WHERE id = $1`, id)
}

// ClearPendingHistory erases every pointer.
func (tx *Tx) ClearPendingHistory(ctx context.Context) error {
	return tx.dropPointers(ctx, `DELETE FROM pending_history`)
}

func (tx *Tx) dropPointers(ctx context.Context, statement string, args ...any) error {
	if dropped, err := tx.changed(ctx, statement, args...); err != nil || dropped == 0 {
		return err
	}
	return tx.needScrub(ctx)
}
