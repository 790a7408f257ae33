package store

import (
	"context"
	"errors"
	"time"

	"beckon/internal/chat"
)

// ImportID names the messages of one import.
type ImportID int64

// ErrImportDiscarded means that an import made no progress for so long that it was discarded as abandoned.
var ErrImportDiscarded = errors.New("the import stood still for too long and was discarded; run it again")

// BeginImport starts an import, whose messages stay hidden until PublishImport.
func (tx *Tx) BeginImport(ctx context.Context, group chat.GroupID, last, now time.Time) (ImportID, error) {
	err := tx.exec(ctx, `UPDATE groups SET imported_to = $2 WHERE id = $1 AND imported_to < $2`, group, millis(last))
	if err != nil {
		return 0, err
	}
	return queryValue[ImportID](ctx, tx.Reader, `
		INSERT INTO imports (group_id, after_id, touched_at)
		VALUES ($1, (SELECT COALESCE(MAX(id), 0) FROM messages), $2) RETURNING id`, group, millis(now))
}

// TouchImport records that an import is still running. Each of the import's transactions begins with it.
func (tx *Tx) TouchImport(ctx context.Context, id ImportID, now time.Time) error {
	touched, err := tx.execAndCount(ctx, `UPDATE imports SET touched_at = $2 WHERE id = $1 AND touched_at > 0`,
		id, millis(now))
	if err != nil {
		return err
	}
	if touched == 0 {
		return ErrImportDiscarded
	}
	return nil
}

// AddImported is AddMessage for an import.
func (tx *Tx) AddImported(ctx context.Context, id ImportID, m Message) (chat.MessageID, error) {
	return tx.addMessage(ctx, m, id)
}

// PublishImport shows all of an import's messages at once.
func (tx *Tx) PublishImport(ctx context.Context, id ImportID) error {
	return tx.exec(ctx, `DELETE FROM imports WHERE id = $1`, id)
}

// AbandonedImport returns an import that hasn't been touched since a time, or 0.
func (r Reader) AbandonedImport(ctx context.Context, since time.Time) (ImportID, error) {
	return queryValue[ImportID](ctx, r, `
		SELECT id FROM imports WHERE touched_at <= $1 ORDER BY id LIMIT 1`, millis(since))
}

// DiscardImport removes a batch of an unpublished import's messages. With the last batch, it also removes the
// import itself and the names that only it had brought.
func (tx *Tx) DiscardImport(ctx context.Context, id ImportID) error {
	if err := tx.exec(ctx, `UPDATE imports SET touched_at = 0 WHERE id = $1`, id); err != nil {
		return err
	}
	removed, err := tx.execAndCount(ctx, `DELETE FROM messages WHERE id IN (
		SELECT id FROM messages WHERE id > (SELECT after_id FROM imports WHERE id = $1) AND import_id = $1
		ORDER BY id LIMIT $2)`, id, eraseBatchSize)
	if err != nil {
		return err
	}
	if removed == eraseBatchSize {
		return nil
	}
	group, err := queryValue[chat.GroupID](ctx, tx.Reader, `DELETE FROM imports WHERE id = $1 RETURNING group_id`, id)
	if err != nil {
		return err
	}
	if err := tx.dropUnusedNames(ctx, group); err != nil {
		return err
	}
	return tx.markScrubDue(ctx)
}

// dropUnusedNames removes a group's names whose member has no account, message, forgetting or decision.
func (tx *Tx) dropUnusedNames(ctx context.Context, group chat.GroupID) error {
	return tx.execAll(ctx, []string{
		`DELETE FROM member_names WHERE group_id = $1 AND member_id IN (
			SELECT id FROM members WHERE lid IS NULL AND phone IS NULL
				AND NOT EXISTS (SELECT 1 FROM messages WHERE member_id = members.id)
				AND NOT EXISTS (SELECT 1 FROM forgettings WHERE member_id = members.id)
				AND NOT EXISTS (SELECT 1 FROM decisions WHERE member_id = members.id))`,
		`DELETE FROM self_chosen_names WHERE group_id = $1
			AND folded_name NOT IN (SELECT folded_name FROM member_names WHERE group_id = $1)`,
	}, group)
}

// WasImportedTo reports whether an import may hold a group's messages of this time.
func (r Reader) WasImportedTo(ctx context.Context, group chat.GroupID, at time.Time) (bool, error) {
	return queryValue[bool](ctx, r, `SELECT imported_to > $2 FROM groups WHERE id = $1`,
		group, millis(at.Add(-2*time.Minute)))
}

// HasImportedMessages reports whether a group's history has a message from a finished import.
func (r Reader) HasImportedMessages(ctx context.Context, group chat.GroupID) (bool, error) {
	// The bound on the time spares a group that never had an import from being read whole.
	return queryValue[bool](ctx, r, `SELECT EXISTS (SELECT 1 FROM history WHERE group_id = $1 AND source = $2
		AND sent_at <= (SELECT imported_to FROM groups WHERE id = $1))`, group, chat.SourceImport)
}
