package store

import (
	"context"
	"time"

	"beckon/internal/chat"
	"beckon/internal/phrase"
)

// Topic is what the bot asked a member for.
type Topic string

// The topics.
const (
	// TopicClarification is a question with which the model ended its answer.
	TopicClarification Topic = "clarification"
	// TopicTime is when a reminder is due.
	TopicTime Topic = "time"
	// TopicForget is the confirmation of "forget me".
	TopicForget Topic = "forget"
	// TopicApproval is the yes to a change that the model proposed.
	TopicApproval Topic = "approval"
	// TopicGroup is the group that an owner's question in their direct chat is about.
	TopicGroup Topic = "group"
)

const awaitedReplyLifetime = 10 * time.Minute

// AwaitedReply is something that the bot awaits from a member.
type AwaitedReply struct {
	Topic Topic
	// Post is the ID of the bot's post that asks for the reply. Question is the message which that post answered.
	Post     string
	Question chat.MessageID
	// Lang is the language in which the bot asked.
	Lang phrase.Lang
}

// AwaitReply records that the bot awaits a member's reply to the post with this cause. It replaces what was awaited
// before, except that a clarification doesn't replace another topic that is still awaited.
func (tx *Tx) AwaitReply(
	ctx context.Context, group chat.GroupID, member chat.MemberID, topic Topic, lang phrase.Lang, cause string,
	now time.Time,
) error {
	return tx.exec(ctx, `
		INSERT INTO requests (group_id, member_id, topic, post_cause, expires_at, language)
		VALUES ($1, $2, $3, $4, $5, $7)
		ON CONFLICT (group_id, member_id)
		DO UPDATE SET topic = excluded.topic, post_cause = excluded.post_cause, expires_at = excluded.expires_at,
			language = excluded.language
		WHERE excluded.topic <> 'clarification' OR requests.topic = 'clarification' OR requests.expires_at < $6`,
		group, member, topic, cause, millis(now.Add(awaitedReplyLifetime)), millis(now), lang)
}

// AwaitedReply returns what the bot awaits from a member, or the zero value.
func (r Reader) AwaitedReply(
	ctx context.Context, group chat.GroupID, member chat.MemberID, now time.Time,
) (AwaitedReply, error) {
	scan := func(row scanner) (AwaitedReply, error) {
		var awaited AwaitedReply
		err := row.Scan(&awaited.Topic, &awaited.Post, &awaited.Question, &awaited.Lang)
		return awaited, err
	}
	awaited, _, err := queryOne(ctx, r, scan, `
		SELECT topic, COALESCE(external_id, ''), COALESCE(quoted_id, 0), requests.language
		FROM requests LEFT JOIN outbox ON cause = post_cause
		WHERE group_id = $1 AND requests.member_id = $2 AND requests.expires_at > $3`, group, member, millis(now))
	return awaited, err
}

// EndAwaitedReply records that the member has answered.
func (tx *Tx) EndAwaitedReply(ctx context.Context, group chat.GroupID, member chat.MemberID) error {
	return tx.exec(ctx, `DELETE FROM requests WHERE group_id = $1 AND member_id = $2`, group, member)
}
