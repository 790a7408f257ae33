package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// AddAttachment keeps the pointer to a message's attachment, which may wait to be transcribed.
func (tx *Tx) AddAttachment(ctx context.Context, message chat.MessageID, pointer []byte, toHear bool) error {
	return tx.exec(ctx, `INSERT INTO attachments VALUES ($1, $2, $3)`, message, pointer, toHear)
}

// Attachment returns a message's pointer, or nil.
func (r Reader) Attachment(ctx context.Context, message chat.MessageID) ([]byte, error) {
	return queryValue[[]byte](ctx, r, `SELECT pointer FROM attachments WHERE message_id = $1`, message)
}

// Unheard returns the oldest voice note that waits to be transcribed.
func (r Reader) Unheard(ctx context.Context) (Message, bool, error) {
	return queryOne(ctx, r, scanMessage, selectMessage+`WHERE m.id = (SELECT MIN(message_id) FROM attachments WHERE to_hear = 1)`)
}

// SetTranscript gives a voice note its text, which may be none, and takes it out of the queue.
func (tx *Tx) SetTranscript(ctx context.Context, m Message, text string) error {
	if err := tx.exec(ctx, `UPDATE attachments SET to_hear = 0 WHERE message_id = $1`, m.ID); err != nil || text == "" {
		return err
	}
	m.Text = text
	if err := tx.exec(ctx, `UPDATE messages SET text = $2, terms = $3 WHERE id = $1`, m.ID, text, indexTerms(m)); err != nil {
		return err
	}
	return tx.DropStages(ctx, m.Group, m.Time.Add(-time.Millisecond), m.Time)
}
