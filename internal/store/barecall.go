package store

import (
	"context"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/trigger"
)

// BareCall is a question that was only the bot's name, and whose sender has written nothing since. An album's
// question is replaced in the same way while its items arrive.
type BareCall struct {
	Question int64
	Message  chat.MessageID
	Decision DecisionID
	Asked    time.Time
	// Finished is zero while the question is open.
	Finished time.Time
	// IsUnanswered means that nothing has been posted for it, so another message can still take its place.
	IsUnanswered bool
}

// BareCall returns a member's bare call, unless it was deleted or dropped.
func (r Reader) BareCall(ctx context.Context, group chat.GroupID, member chat.MemberID) (BareCall, bool, error) {
	scan := func(row scanner) (BareCall, error) {
		var call BareCall
		err := row.Scan(&call.Question, &call.Message, &call.Decision, timeOf(&call.Asked), timeOf(&call.Finished),
			&call.IsUnanswered)
		return call, err
	}
	return queryOne(ctx, r, scan, `
		SELECT id, message_id, decision_id, asked_at, finished_at, state = 'open' AND steps = 0 FROM questions q
		WHERE bare = 1 AND group_id = CAST($1 AS BIGINT) AND member_id = CAST($2 AS BIGINT)
			AND state IN ('open', 'answered', 'failed') AND EXISTS (SELECT 1 FROM messages WHERE id = q.message_id)
		ORDER BY asked_at DESC LIMIT 1`, group, member)
}

// maxSkippedCalls is how many bare calls LatestBeforeCall looks past.
const maxSkippedCalls = 5

// LatestBeforeCall returns the last messages of a question's asker before it, newest first. It leaves out those
// that are only one of the bot's names, since they are part of the question.
func (r Reader) LatestBeforeCall(ctx context.Context, question Message, names []string, limit int) ([]Message, error) {
	latest, err := r.LatestBy(ctx, question.Group, question.Sender.ID, question.Position(), limit+maxSkippedCalls)
	if err != nil {
		return nil, err
	}
	latest = slices.DeleteFunc(latest, func(m Message) bool {
		rest, isNamed := trigger.Find(m.Typed(), names)
		return m.Kind == chat.KindText && isNamed && !trigger.HasWords(rest)
	})
	return latest[:min(len(latest), limit)], nil
}

// EndBareCall records that no more will be added to a message's bare call. If that still waits, it is due now.
func (tx *Tx) EndBareCall(ctx context.Context, message chat.MessageID) error {
	return tx.exec(ctx, `UPDATE questions SET bare = 0, not_before = 0 WHERE message_id = $1 AND bare = 1`, message)
}

// ReplaceBareCall puts a question in the place of an unanswered bare call, in the queue and under the caps. If it is
// bare too, it waits no longer than the first. A worker that has begun on the bare call loses its lease.
func (tx *Tx) ReplaceBareCall(ctx context.Context, call BareCall, q Question) error {
	err := tx.exec(ctx, `
		UPDATE questions SET message_id = $2, decision_id = $3, awaited = COALESCE(NULLIF($4, ''), awaited),
			awaited_for = CASE WHEN $4 = '' THEN awaited_for ELSE $5 END,
			awaited_language = CASE WHEN $4 = '' THEN awaited_language ELSE $6 END,
			attempts = CASE WHEN leased_until > 0 THEN attempts + 1 ELSE attempts END, leased_until = 0
		WHERE id = $1`, call.Question, q.Message, q.Decision, q.Awaited, q.AwaitedFor, q.AwaitedLang)
	if err != nil {
		return err
	}
	if !q.IsBare {
		err := tx.exec(ctx, `UPDATE questions SET bare = 0, asked_at = $2, not_before = $3 WHERE id = $1`,
			call.Question, millis(q.Asked), millis(q.NotBefore))
		if err != nil {
			return err
		}
	}
	return tx.ReviseDecision(ctx, call.Decision, chat.Continued, "")
}
