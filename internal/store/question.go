package store

import (
	"context"
	"time"

	"beckon/internal/chat"
	"beckon/internal/throttle"
)

// Question is an accepted call to the bot.
type Question struct {
	ID       int64
	Group    chat.GroupID
	Message  chat.MessageID
	Decision DecisionID
	Asked    time.Time
	// Attempts counts the times that a worker took it, this one included.
	Attempts int
	// Steps counts the calls that a catch-up has made so far.
	Steps int
	// Awaited is the topic of the bot's own request that it answers, if any.
	Awaited Topic
	// AwaitedFor is the message that led to that request.
	AwaitedFor chat.MessageID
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

// AddQuestion gives a call its place under the caps. An open one waits for a worker.
func (tx *Tx) AddQuestion(ctx context.Context, q Question, asker chat.MemberID, state QuestionState, now time.Time) error {
	return tx.exec(ctx, `
		INSERT INTO questions (group_id, member_id, message_id, decision_id, asked_at, accepted_at, state, awaited, awaited_for)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)`, q.Group, asker, q.Message, q.Decision, millis(q.Asked), millis(now), state, q.Awaited, q.AwaitedFor)
}

// WasAsked reports whether a message has ever been queued as a question.
func (r Reader) WasAsked(ctx context.Context, id chat.MessageID) (bool, error) {
	return queryValue[bool](ctx, r, `SELECT EXISTS (SELECT 1 FROM questions WHERE message_id = $1)`, id)
}

// A group's questions are answered one at a time and in order, so a lease on one is the group's.
// One that ends over an hour from now is from before the clock was set back. A catch-up under way lets every other question go first.
const nextQuestion = `
	SELECT id FROM questions WHERE state = 'open'
		AND group_id NOT IN (SELECT group_id FROM questions WHERE state = 'open' AND leased_until > $1 AND leased_until < $1 + 3600000)
	ORDER BY steps > 0, id LIMIT 1`

// HasQuestion reports whether LeaseQuestion would find one.
func (r Reader) HasQuestion(ctx context.Context, now time.Time) (bool, error) {
	return queryValue[bool](ctx, r, `SELECT EXISTS (`+nextQuestion+`)`, millis(now))
}

// LeaseQuestion takes the oldest question of any group in which none is being answered.
func (tx *Tx) LeaseQuestion(ctx context.Context, now, until time.Time) (Question, bool, error) {
	return queryOne(ctx, tx.Reader, func(row scanner) (Question, error) {
		var q Question
		err := row.Scan(&q.ID, &q.Group, &q.Message, &q.Decision, timeOf(&q.Asked), &q.Attempts, &q.Steps, &q.Awaited, &q.AwaitedFor)
		return q, err
	}, `UPDATE questions SET leased_until = $2, attempts = attempts + 1 WHERE id = (`+nextQuestion+`)
		RETURNING id, group_id, message_id, decision_id, asked_at, attempts, steps, awaited, awaited_for`, millis(now), millis(until))
}

// ReleaseQuestions ends every lease. Only the process that holds the data folder may call it.
func (tx *Tx) ReleaseQuestions(ctx context.Context) error {
	return tx.exec(ctx, `UPDATE questions SET leased_until = 0 WHERE state = 'open'`)
}

// RenewLease shows that a question's worker is alive.
func (tx *Tx) RenewLease(ctx context.Context, q Question, until time.Time) error {
	return tx.exec(ctx, `UPDATE questions SET leased_until = $4 WHERE id = $1 AND attempts = $2 AND steps = $3 AND leased_until > 0`,
		q.ID, q.Attempts, q.Steps, millis(until))
}

// HoldsLease reports false to a worker that was taken for dead, and whose question another has taken.
func (r Reader) HoldsLease(ctx context.Context, q Question) (bool, error) {
	return queryValue[bool](ctx, r, `SELECT state = 'open' AND attempts = $2 AND steps = $3 FROM questions WHERE id = $1`, q.ID, q.Attempts, q.Steps)
}

// ReleaseQuestion ends a lease, so that the question is taken again.
func (tx *Tx) ReleaseQuestion(ctx context.Context, q Question) error {
	return tx.exec(ctx, `UPDATE questions SET leased_until = 0 WHERE id = $1 AND attempts = $2 AND steps = $3`, q.ID, q.Attempts, q.Steps)
}

// StepQuestion counts a catch-up's call, and puts it back in line.
func (tx *Tx) StepQuestion(ctx context.Context, q Question, calls int) error {
	return tx.exec(ctx, `UPDATE questions SET leased_until = 0, attempts = 0, steps = steps + $2 WHERE id = $1`, q.ID, calls)
}

// EndQuestion closes a question and revises its decision.
func (tx *Tx) EndQuestion(ctx context.Context, q Question, end QuestionState, reason chat.Reason, detail string) error {
	ended, err := tx.execAndCount(ctx, `UPDATE questions SET state = $2, finished_at = $3 WHERE id = $1 AND state = 'open'`,
		q.ID, end, millis(tx.Now()))
	if err != nil || ended == 0 {
		return err
	}
	return tx.ReviseDecision(ctx, q.Decision, reason, detail)
}

// clockSlack is how far ahead of the clock a row still counts. One that is further was written before
// the clock was set back, and would use up a limit until its time came.
const clockSlack = time.Hour

// Usage is what a group has had under its throttles, with days beginning in the given zone.
func (r Reader) Usage(ctx context.Context, group chat.GroupID, sender chat.MemberID, now time.Time, zone *time.Location) (throttle.Usage, error) {
	// No day, and no cooldown that the settings allow, is longer.
	horizon := now.Add(-25 * time.Hour)
	usage, _, err := queryOne(ctx, r, func(row scanner) (throttle.Usage, error) {
		var u throttle.Usage
		err := row.Scan(timeOf(&u.LastBySender), timeOf(&u.LastInGroup), &u.ThisHour, &u.Today, &u.Open)
		return u, err
	}, `SELECT MAX(asked_at) FILTER (WHERE member_id = $2), MAX(asked_at),
			COUNT(*) FILTER (WHERE accepted_at > $3 AND accepted_at > (SELECT CASE WHEN cap_reset_at < $6 THEN cap_reset_at ELSE 0 END FROM groups WHERE id = $1)),
			COUNT(*) FILTER (WHERE accepted_at >= $4),
			COUNT(*) FILTER (WHERE state = 'open')
		FROM questions WHERE group_id = $1 AND accepted_at > $5 AND accepted_at < $6 AND state <> 'dropped'`,
		group, sender, millis(now.Add(-time.Hour)), millis(throttle.DayStart(now, zone)), millis(horizon), millis(now.Add(clockSlack)))
	return usage, err
}
