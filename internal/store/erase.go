package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// AnyAuthor lets DeleteMessage remove a message whoever wrote it.
const AnyAuthor chat.MemberID = 0

// DeleteMessage erases the author's message with this ID, and keeps it from being stored later.
func (tx *Tx) DeleteMessage(ctx context.Context, group chat.GroupID, externalID string, author chat.MemberID) error {
	if err := tx.exec(ctx, `INSERT INTO deletions VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`, group, externalID, author); err != nil {
		return err
	}
	return tx.exec(ctx, `DELETE FROM messages WHERE group_id = $1 AND external_id = $2 AND ($3 = 0 OR member_id = $3)`,
		group, externalID, author)
}

// EraseExpired erases the disappearing messages whose time has come, and counts them.
func (tx *Tx) EraseExpired(ctx context.Context, now time.Time) (int, error) {
	return tx.changed(ctx, `DELETE FROM messages WHERE expires_at > 0 AND expires_at <= $1`, millis(now))
}

// NextExpiry is when the next message disappears, or zero.
func (r Reader) NextExpiry(ctx context.Context) (time.Time, error) {
	next, _, err := one(ctx, r, timeColumn, `SELECT MIN(expires_at) FROM messages WHERE expires_at > 0`)
	return next, err
}

// PruneRecords drops the decisions and finished outbox rows from before a time.
func (tx *Tx) PruneRecords(ctx context.Context, before time.Time) error {
	if err := tx.exec(ctx, `DELETE FROM decisions WHERE decided_at < $1`, millis(before)); err != nil {
		return err
	}
	return tx.exec(ctx, `DELETE FROM outbox WHERE state <> 'waiting' AND created_at < $1`, millis(before))
}
