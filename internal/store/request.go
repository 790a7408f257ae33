package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// Topic is what the bot asked a member for.
type Topic string

// The topics.
const (
	// TopicClarification is a question with which the model ended its answer.
	TopicClarification Topic = "clarification"
	// TopicForget is the confirmation of "forget me".
	TopicForget Topic = "forget"
)

// AddRequest records that the bot awaits a member's answer, in place of any earlier request.
func (tx *Tx) AddRequest(ctx context.Context, group chat.GroupID, member chat.MemberID, topic Topic, expires time.Time) error {
	return tx.exec(ctx, `
		INSERT INTO requests VALUES ($1, $2, $3, $4)
		ON CONFLICT (group_id, member_id) DO UPDATE SET topic = excluded.topic, expires_at = excluded.expires_at`,
		group, member, topic, millis(expires))
}

// Request is what the bot awaits from a member, or empty.
func (r Reader) Request(ctx context.Context, group chat.GroupID, member chat.MemberID, now time.Time) (Topic, error) {
	return value[Topic](ctx, r, `SELECT topic FROM requests WHERE group_id = $1 AND member_id = $2 AND expires_at > $3`,
		group, member, millis(now))
}

// EndRequest records that the member has answered.
func (tx *Tx) EndRequest(ctx context.Context, group chat.GroupID, member chat.MemberID) error {
	return tx.exec(ctx, `DELETE FROM requests WHERE group_id = $1 AND member_id = $2`, group, member)
}
