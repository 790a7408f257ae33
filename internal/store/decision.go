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
	return queryValue[DecisionID](ctx, tx.Reader, `
		INSERT INTO decisions (group_id, member_id, message_id, decided_at, reason, has_known_cost)
		VALUES ($1, $2, $3, $4, $5, 1) RETURNING id`,
		m.Group, m.Sender.ID, m.ID, millis(now), reason)
}

// ReviseDecision records what became of an accepted question. The detail must hold no chat text.
func (tx *Tx) ReviseDecision(ctx context.Context, id DecisionID, reason chat.Reason, detail string) error {
	return tx.exec(ctx, `UPDATE decisions SET reason = $2, detail = $3 WHERE id = $1`, id, reason, detail)
}

// Decision is the record of why a message was or wasn't answered.
type Decision struct {
	ID     DecisionID
	Time   time.Time
	Member Member
	// Message is zero if the message was never stored.
	Message chat.MessageID
	// Text is empty if the message has been erased.
	Text   string
	Reason chat.Reason
	Detail string
	// AnswerWaits means that the answer is written, and still in the outbox.
	AnswerWaits bool
	ToolUses    []ToolUse
}

const selectDecision = `
	SELECT d.id, d.decided_at, p.id, p.name, d.message_id, COALESCE(m.text, ''), d.reason, d.detail,
		d.reason = 'answered' AND EXISTS (
			SELECT 1 FROM outbox WHERE quoted_id = d.message_id AND decision_id = d.id AND state = 'waiting')
	FROM decisions d JOIN members p ON p.id = d.member_id LEFT JOIN messages m ON m.id = d.message_id `

func scanDecision(row scanner) (Decision, error) {
	var d Decision
	err := row.Scan(&d.ID, timeOf(&d.Time), &d.Member.ID, &d.Member.Name, &d.Message, &d.Text,
		&d.Reason, &d.Detail, &d.AnswerWaits)
	return d, err
}

// queryDecisions reads the decisions d that some clauses choose, each with its uses of tools.
func (r Reader) queryDecisions(ctx context.Context, clauses string, args ...any) ([]Decision, error) {
	decisions, err := queryAll(ctx, r, scanDecision, selectDecision+clauses, args...)
	if err != nil {
		return nil, err
	}
	for i, d := range decisions {
		decisions[i].ToolUses, err = r.toolUses(ctx, d.ID)
		if err != nil {
			return nil, err
		}
	}
	return decisions, nil
}

// Decisions returns a group's latest decisions, newest first.
func (r Reader) Decisions(ctx context.Context, group chat.GroupID, limit int) ([]Decision, error) {
	return r.queryDecisions(ctx, `
		WHERE d.group_id = $1 ORDER BY d.decided_at DESC, d.id DESC LIMIT $2`, group, limit)
}

// CallDecisions is Decisions without the commands and the messages that didn't call the bot. The
// very last message counts either way, since it may have been meant to call the bot.
func (r Reader) CallDecisions(ctx context.Context, group chat.GroupID, limit int) ([]Decision, error) {
	return r.queryDecisions(ctx, `
		WHERE d.id IN (
			SELECT id FROM (SELECT id FROM decisions WHERE group_id = $1 AND reason NOT IN ('not_called', 'command')
				ORDER BY decided_at DESC, id DESC LIMIT $2) calls
			UNION ALL
			SELECT id FROM (SELECT id FROM decisions WHERE group_id = $1 AND reason <> 'command'
				ORDER BY decided_at DESC, id DESC LIMIT 1) latest)
		ORDER BY d.decided_at DESC, d.id DESC LIMIT $2`, group, limit)
}

// Failures returns the latest decisions on questions that were accepted and got no answer, newest first.
func (r Reader) Failures(ctx context.Context, group chat.GroupID, limit int) ([]Decision, error) {
	return r.queryDecisions(ctx, `
		WHERE d.group_id = $1 AND d.reason IN ('model_failed', 'over_budget', 'undelivered', 'gave_up')
		ORDER BY d.decided_at DESC, d.id DESC LIMIT $2`, group, limit)
}

// DecisionsOn returns the decisions about one message, newest first.
func (r Reader) DecisionsOn(ctx context.Context, m Message) ([]Decision, error) {
	return r.queryDecisions(ctx, `
		WHERE d.group_id = $1 AND d.message_id = $2 ORDER BY d.id DESC`, m.Group, m.ID)
}

// CountCommands counts a member's commands in a group since a time.
func (r Reader) CountCommands(
	ctx context.Context, group chat.GroupID, member chat.MemberID, since time.Time,
) (int, error) {
	return queryValue[int](ctx, r, `
		SELECT COUNT(*) FROM decisions
		WHERE group_id = $1 AND decided_at >= $3 AND member_id = $2 AND reason = 'command'`,
		group, member, millis(since))
}
