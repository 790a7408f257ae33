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
	return tx.erase(ctx, `DELETE FROM messages WHERE group_id = $1 AND external_id = $2 AND ($3 = 0 OR member_id = $3)`,
		group, externalID, author)
}

// EraseExpired erases the disappearing messages whose time has come.
func (tx *Tx) EraseExpired(ctx context.Context, now time.Time) error {
	return tx.erase(ctx, `DELETE FROM messages WHERE expires_at > 0 AND expires_at <= $1`, millis(now))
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

// erase runs a statement that removes text, and notes that the files need scrubbing if it did.
func (tx *Tx) erase(ctx context.Context, statement string, args ...any) error {
	if erased, err := tx.changed(ctx, statement, args...); err != nil || erased == 0 {
		return err
	}
	return tx.exec(ctx, `UPDATE scrubbing SET erasures = erasures + 1`)
}

// Unscrubbed counts the erasures whose text may still be in a file.
func (r Reader) Unscrubbed(ctx context.Context) (int, error) {
	return value[int](ctx, r, `SELECT erasures FROM scrubbing`)
}

// MarkScrubbed takes off the erasures that Unscrubbed had counted before a scrub began.
func (tx *Tx) MarkScrubbed(ctx context.Context, erasures int) error {
	return tx.exec(ctx, `UPDATE scrubbing SET erasures = erasures - $1 WHERE erasures >= $1`, erasures)
}
