package store

import (
	"context"
	"time"

	"beckon/internal/chat"
	"beckon/internal/phrase"
)

// Question is a message that called the bot and was accepted.
type Question struct {
	ID       int64
	Group    chat.GroupID
	Message  chat.MessageID
	Decision DecisionID
	Asked    time.Time
	// About is the group that an owner's question is about, where Group is their direct chat. Otherwise it is zero.
	About chat.GroupID
	// Attempts counts the times that a worker took it, this one included.
	Attempts int
	// Steps counts the model calls that a catch-up has made so far.
	Steps int
	// Awaited is the topic of the awaited reply that this question is, if it is one.
	Awaited Topic
	// AwaitedFor is the message that made the bot ask for that reply.
	AwaitedFor chat.MessageID
	// AwaitedLang is the language in which the bot asked for it.
	AwaitedLang phrase.Lang
	// NotBefore, unless it is zero, is the time until which the question waits for more of itself to arrive.
	// It holds up no other question. It is not read back.
	NotBefore time.Time
	// IsBare marks a call that is only the bot's name. It is not read back either.
	IsBare bool
}

// QuestionState is how far a question has come.
type QuestionState string

// A dropped question cost no model call, and gives back its place under the caps. A cancelled one did.
// An answered one has its answer in the outbox, and keeps its place whether or not that is then sent.
const (
	QuestionOpen      QuestionState = "open"
	QuestionAnswered  QuestionState = "answered"
	QuestionFailed    QuestionState = "failed"
	QuestionCancelled QuestionState = "cancelled"
	QuestionDropped   QuestionState = "dropped"
)

// AddQuestion stores a question, which then counts toward the caps. An open question waits for a worker.
func (tx *Tx) AddQuestion(
	ctx context.Context, q Question, asker chat.MemberID, state QuestionState, now time.Time,
) error {
	return tx.exec(ctx, `
		INSERT INTO questions (group_id, member_id, message_id, decision_id, asked_at, accepted_at, state,
			awaited, awaited_for, not_before, bare, awaited_language, about_group)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13)`,
		q.Group, asker, q.Message, q.Decision, millis(q.Asked), millis(now), state, q.Awaited, q.AwaitedFor,
		millis(q.NotBefore), q.IsBare, q.AwaitedLang, q.About)
}

// SetNotBefore changes the time until which a message's open question waits. The zero time ends the wait.
func (tx *Tx) SetNotBefore(ctx context.Context, message chat.MessageID, notBefore time.Time) error {
	return tx.exec(ctx, `UPDATE questions SET not_before = $2 WHERE message_id = $1 AND state = 'open'`,
		message, millis(notBefore))
}

// EndWaits makes every open question due now.
func (tx *Tx) EndWaits(ctx context.Context) error {
	return tx.exec(ctx, `UPDATE questions SET not_before = 0 WHERE state = 'open'`)
}

// NextWaitEnd returns the next time at which a waiting question becomes due, or the zero time.
func (r Reader) NextWaitEnd(ctx context.Context, now time.Time) (time.Time, error) {
	scan := func(row scanner) (time.Time, error) {
		var end time.Time
		err := row.Scan(timeOf(&end))
		return end, err
	}
	end, _, err := queryOne(ctx, r, scan, `
		SELECT MIN(not_before) FROM questions WHERE state = 'open' AND not_before > $1`, millis(now))
	return end, err
}

// WasAsked reports whether a message has ever been queued as a question.
func (r Reader) WasAsked(ctx context.Context, id chat.MessageID) (bool, error) {
	return queryValue[bool](ctx, r, `SELECT EXISTS (SELECT 1 FROM questions WHERE message_id = $1)`, id)
}

// EndQuestion closes a question and revises its decision. It does nothing if the question has ended already.
func (tx *Tx) EndQuestion(ctx context.Context, q Question, end QuestionState, reason chat.Reason, detail string) error {
	ended, err := tx.execAndCount(ctx, `
		UPDATE questions SET state = $2, finished_at = $3 WHERE id = $1 AND state = 'open'`,
		q.ID, end, millis(tx.Now()))
	if err != nil {
		return err
	}
	if ended == 0 {
		return nil
	}
	return tx.ReviseDecision(ctx, q.Decision, reason, detail)
}
