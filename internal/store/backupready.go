package store

import (
	"context"

	"beckon/internal/chat"
)

// ReadyForUse is the last step before a backup takes the present database's place. It drops the work that was under
// way, and erases all that is due. No one else may have the backup open.
func (tx *Tx) ReadyForUse(ctx context.Context) error {
	if err := tx.eraseAllThatIsDue(ctx); err != nil {
		return err
	}
	// Erasing leaves members to be told of it, so this comes second.
	return tx.dropWorkUnderWay(ctx)
}

func (tx *Tx) eraseAllThatIsDue(ctx context.Context) error {
	now := tx.Now()
	discardImport := func(id int64) error { return tx.DiscardImport(ctx, ImportID(id)) }
	if err := tx.repeatWhileFound(ctx, discardImport, `SELECT id FROM imports LIMIT 1`); err != nil {
		return err
	}
	sweep := func(int64) error { return tx.SweepForgotten(ctx) }
	err := tx.repeatWhileFound(ctx, sweep, `SELECT group_id FROM forgettings WHERE pending = 1 LIMIT 1`)
	if err != nil {
		return err
	}
	eraseExpired := func(int64) error { return tx.EraseExpired(ctx, now) }
	err = tx.repeatWhileFound(ctx, eraseExpired, `
		SELECT id FROM messages WHERE expires_at > 0 AND expires_at <= $1 LIMIT 1`, millis(now))
	if err != nil {
		return err
	}
	// Any of the erasures above can leave an upload unused.
	discardUpload := func(id int64) error { return tx.DiscardUpload(ctx, UploadID(id)) }
	return tx.repeatWhileFound(ctx, discardUpload, `SELECT id FROM uploads WHERE lesson_id IS NULL LIMIT 1`)
}

// repeatWhileFound erases one batch after another, for as long as a query finds an ID.
func (tx *Tx) repeatWhileFound(ctx context.Context, eraseBatch func(id int64) error, query string, args ...any) error {
	for {
		id, found, err := queryOne(ctx, tx.Reader, scanColumn[int64], query, args...)
		if err != nil {
			return err
		}
		if !found {
			return nil
		}
		if err := eraseBatch(id); err != nil {
			return err
		}
	}
}

// dropWorkUnderWay drops what the bot was about to do when the backup was made, and has probably done since.
func (tx *Tx) dropWorkUnderWay(ctx context.Context) error {
	posts, err := queryAll(ctx, tx.Reader, scanColumn[string], `SELECT external_id FROM outbox WHERE state = 'waiting'`)
	if err != nil {
		return err
	}
	for _, post := range posts {
		if err := tx.dropWaitingPost(ctx, post); err != nil {
			return err
		}
	}
	scan := func(row scanner) (Question, error) {
		var q Question
		err := row.Scan(&q.ID, &q.Decision)
		return q, err
	}
	questions, err := queryAll(ctx, tx.Reader, scan, `SELECT id, decision_id FROM questions WHERE state = 'open'`)
	if err != nil {
		return err
	}
	for _, q := range questions {
		if err := tx.EndQuestion(ctx, q, QuestionDropped, chat.Stale, ""); err != nil {
			return err
		}
	}
	if err := tx.ClearSyncParts(ctx); err != nil {
		return err
	}
	return tx.execAll(ctx, []string{
		`DELETE FROM requests`,
		`DELETE FROM proposals`,
		`DELETE FROM removals`,
		`UPDATE reminders SET unconfirmed = 0`,
		`UPDATE lessons SET unconfirmed = 0`,
	})
}
