package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// AddAttachment stores what is needed to download a message's attachment. With transcribe, the attachment also
// joins the queue for transcription.
func (tx *Tx) AddAttachment(ctx context.Context, message chat.MessageID, pointer []byte, transcribe bool) error {
	return tx.exec(ctx, `INSERT INTO attachments (message_id, pointer, to_hear) VALUES ($1, $2, $3)`,
		message, pointer, transcribe)
}

// Attachment returns what is needed to download a message's attachment, or nil.
func (r Reader) Attachment(ctx context.Context, message chat.MessageID) ([]byte, error) {
	return queryValue[[]byte](ctx, r, `SELECT pointer FROM attachments WHERE message_id = $1`, message)
}

// Unheard returns the oldest voice note that waits to be transcribed.
func (r Reader) Unheard(ctx context.Context) (Message, bool, error) {
	return queryOne(ctx, r, scanMessage, selectMessage+`
		WHERE m.id = (SELECT MIN(message_id) FROM attachments WHERE to_hear = 1)`)
}

// SetTranscript takes a voice note out of the queue for transcription and gives it its text, which may be empty.
func (tx *Tx) SetTranscript(ctx context.Context, m Message, text string) error {
	if err := tx.exec(ctx, `UPDATE attachments SET to_hear = 0 WHERE message_id = $1`, m.ID); err != nil {
		return err
	}
	if text == "" {
		return nil
	}
	m.Text = text
	err := tx.exec(ctx, `UPDATE messages SET text = $2, terms = $3 WHERE id = $1`, m.ID, text, indexTerms(m))
	if err != nil {
		return err
	}
	return tx.DropStages(ctx, m.Group, m.Time.Add(-time.Millisecond), m.Time)
}
