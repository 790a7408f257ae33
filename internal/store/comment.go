package store

import (
	"context"

	"beckon/internal/chat"
)

// AddComment records that a message is a comment under an announcement. That is zero if it isn't known which.
func (tx *Tx) AddComment(ctx context.Context, message chat.MessageID, under chat.Ref) error {
	return tx.exec(ctx, `INSERT INTO comments (message_id, under_id, under_lid, under_phone) VALUES ($1, $2, $3, $4)`,
		message, under.ID, under.Author.LID, under.Author.Phone)
}

// CommentedOn returns the announcement that a message is a comment on. Its ID is empty for any other message.
func (r Reader) CommentedOn(ctx context.Context, message chat.MessageID) (chat.Ref, error) {
	scan := func(row scanner) (chat.Ref, error) {
		var under chat.Ref
		err := row.Scan(&under.ID, &under.Author.LID, &under.Author.Phone)
		return under, err
	}
	under, _, err := queryOne(ctx, r, scan, `
		SELECT under_id, under_lid, under_phone FROM comments WHERE message_id = $1`, message)
	return under, err
}
