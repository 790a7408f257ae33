package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// DecisionID names a recorded decision.
type DecisionID int64

// AddDecision records why a message is or isn't answered.
func (tx *Tx) AddDecision(ctx context.Context, m Message, reason chat.Reason, now time.Time) (DecisionID, error) {
	return value[DecisionID](ctx, tx.Reader, `
		INSERT INTO decisions (group_id, member_id, message_id, decided_at, reason) VALUES ($1, $2, $3, $4, $5) RETURNING id`,
		m.Group, m.Sender.ID, m.ID, millis(now), reason)
}

// ReviseDecision records what became of an accepted question. The detail holds no chat text.
func (tx *Tx) ReviseDecision(ctx context.Context, id DecisionID, reason chat.Reason, detail string) error {
	return tx.exec(ctx, `UPDATE decisions SET reason = $2, detail = $3 WHERE id = $1`, id, reason, detail)
}
