package store

import (
	"context"
	"time"
)

// PendingSyncPart points to a sync part, which the phone sent at pairing and which is still to be downloaded.
type PendingSyncPart struct {
	ID       string
	Notice   []byte
	Attempts int
}

// AddSyncPart records a part that begins at since, unless it is known.
func (tx *Tx) AddSyncPart(ctx context.Context, id string, notice []byte, since time.Time) error {
	return tx.exec(ctx, `INSERT INTO pending_history (id, notice, since) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
		id, notice, millis(since))
}

// DueSyncPart returns the oldest part that may be tried now.
func (r Reader) DueSyncPart(ctx context.Context, now time.Time) (PendingSyncPart, bool, error) {
	scan := func(row scanner) (PendingSyncPart, error) {
		var part PendingSyncPart
		err := row.Scan(&part.ID, &part.Notice, &part.Attempts)
		return part, err
	}
	return queryOne(ctx, r, scan, `
		SELECT id, notice, attempts FROM pending_history WHERE due_at <= $1 ORDER BY since, id LIMIT 1`, millis(now))
}

// CountSyncAttempt counts an attempt at a part, and sets the time of the next.
func (tx *Tx) CountSyncAttempt(ctx context.Context, id string, next time.Time) error {
	return tx.exec(ctx, `
		UPDATE pending_history SET attempts = attempts + 1, due_at = $2 WHERE id = $1`, id, millis(next))
}

// DropSyncPart erases the pointer to a part. It must not linger, since its key also opens unlisted chats.
func (tx *Tx) DropSyncPart(ctx context.Context, id string) error {
	return tx.deleteSyncParts(ctx, `DELETE FROM pending_history WHERE id = $1`, id)
}

// ClearSyncParts erases the pointers to all parts.
func (tx *Tx) ClearSyncParts(ctx context.Context) error {
	return tx.deleteSyncParts(ctx, `DELETE FROM pending_history`)
}

func (tx *Tx) deleteSyncParts(ctx context.Context, statement string, args ...any) error {
	deleted, err := tx.execAndCount(ctx, statement, args...)
	if err != nil {
		return err
	}
	if deleted == 0 {
		return nil
	}
	return tx.markScrubDue(ctx)
}
