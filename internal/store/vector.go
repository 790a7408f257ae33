package store

import (
	"context"
	"database/sql"
	"fmt"

	"beckon/internal/chat"
)

// VectorModel tells apart vectors that can't be compared. It is never zero.
type VectorModel int64

// Unembedded is a message that lacks a vector.
type Unembedded struct {
	ID   chat.MessageID
	Text string
	// Preview and Transcript are embedded together with Text.
	Preview, Transcript string
}

// Words returns what the vector is made from.
func (u Unembedded) Words() string {
	return Message{Text: u.Text, Preview: u.Preview, Transcript: u.Transcript}.Words()
}

// QueueVectors marks some of the messages stored since it last ran as waiting for a vector, and
// counts them. It stops before an unfinished import, because it would never come back to that import's messages.
func (tx *Tx) QueueVectors(ctx context.Context, limit int) (int, error) {
	return tx.execAndCount(ctx, `
		INSERT INTO vectors (message_id, group_id, model, vector)
		SELECT id, group_id, 0, $2 FROM messages
		WHERE id > (SELECT COALESCE(MAX(message_id), 0) FROM vectors)
			AND id <= (SELECT COALESCE(MIN(after_id), $3) FROM imports)
			AND member_id IS NOT NULL AND group_id NOT IN `+directChatIDs+`
		ORDER BY id LIMIT $1`, limit, []byte{}, int64(1<<62))
}

// GroupsToEmbed returns the groups with a queued message that lacks a vector from this model.
func (r Reader) GroupsToEmbed(ctx context.Context, model VectorModel) ([]Group, error) {
	return queryAll(ctx, r, scanGroup, selectGroup+`
		WHERE EXISTS (SELECT 1 FROM vectors WHERE group_id = groups.id AND model < $1)
			OR EXISTS (SELECT 1 FROM vectors WHERE group_id = groups.id AND model > $1)`, model)
}

// Unembedded returns some of a group's queued messages that lack a vector from this model, newest first.
func (r Reader) Unembedded(
	ctx context.Context, group chat.GroupID, model VectorModel, limit int,
) ([]Unembedded, error) {
	scan := func(row scanner) (Unembedded, error) {
		var u Unembedded
		err := row.Scan(&u.ID, &u.Text, &u.Preview, &u.Transcript)
		return u, err
	}
	// Asking for one other model at a time lets the index skip all that is done.
	return queryAll(ctx, r, scan, `
		SELECT m.id, m.text, m.preview, m.transcript FROM vectors v JOIN messages m ON m.id = v.message_id
		WHERE v.group_id = $1 AND v.model = COALESCE(
			(SELECT MIN(model) FROM vectors WHERE group_id = $1 AND model < $2),
			(SELECT MIN(model) FROM vectors WHERE group_id = $1 AND model > $2))
		ORDER BY v.message_id DESC LIMIT $3`, group, model, limit)
}

// SetVector stores a message's vector, unless the message has been edited or erased since it was read.
func (tx *Tx) SetVector(ctx context.Context, m Unembedded, model VectorModel, vector []byte) error {
	return tx.exec(ctx, `
		UPDATE vectors SET model = $3, vector = $4
		WHERE message_id = $1
			AND EXISTS (SELECT 1 FROM messages WHERE id = $1 AND text = $2 AND preview = $5 AND transcript = $6)`,
		m.ID, m.Text, model, append([]byte{}, vector...), m.Preview, m.Transcript)
}

// Embedded is a message's vector.
type Embedded struct {
	ID     chat.MessageID
	IsCall bool
	Vector []byte
}

// EachVector visits the vectors of a scope's messages, last stored first, until visit returns false.
// A vector is valid only during its visit.
func (r Reader) EachVector(ctx context.Context, scope Scope, model VectorModel, visit func(Embedded) bool) error {
	var args arguments
	query := `SELECT v.message_id, ` + scope.isCall(`v.message_id`) + `, v.vector FROM vectors v
		WHERE v.group_id = ` + args.add(scope.Group) + ` AND v.model = ` + args.add(model) + `
			AND ` + scope.kindCondition(&args, `v.message_id`)
	if scope.IsNarrowed() {
		query += ` AND v.message_id IN (SELECT m.id FROM messages m
			WHERE m.group_id = ` + args.add(scope.Group) + ` AND ` + scope.senderAndTimeCondition(&args) + `)`
	}
	query, args, err := r.adaptToEngine(query+` ORDER BY v.message_id DESC`, args)
	if err != nil {
		return fmt.Errorf("query the database: %w", err)
	}
	rows, err := r.conn.QueryContext(ctx, query, args...)
	if err != nil {
		return fmt.Errorf("query the database: %w", err)
	}
	defer rows.Close()
	var id int64
	var isCall bool
	var vector sql.RawBytes
	for rows.Next() {
		if err := rows.Scan(&id, &isCall, &vector); err != nil {
			return fmt.Errorf("read a row: %w", err)
		}
		if !visit(Embedded{ID: chat.MessageID(id), IsCall: isCall, Vector: vector}) {
			break
		}
	}
	return rows.Err()
}
