package store

import (
	"context"
	"strconv"
	"strings"
	"time"

	"beckon/internal/chat"
)

// Scope is the part of a group's history that a search may return. A zero field narrows nothing.
type Scope struct {
	Group   chat.GroupID
	Senders []chat.MemberID
	// From is within the scope, and Until is not.
	From, Until time.Time
	// WithCalls takes in the calls to the bot that it accepted, and leaves out every command.
	WithCalls bool
	// OnlyAnnouncements leaves out every comment and command.
	OnlyAnnouncements bool
	// Except is a message to leave out.
	Except chat.MessageID
}

// IsNarrowed reports whether the scope is limited to some senders or to a time.
func (s Scope) IsNarrowed() bool { return len(s.Senders) > 0 || !s.From.IsZero() || !s.Until.IsZero() }

// senderAndTimeCondition is the condition for a message m from the scope's senders and time.
func (s Scope) senderAndTimeCondition(args *arguments) string {
	conditions := []string{`TRUE`}
	if !s.From.IsZero() {
		conditions = append(conditions, `m.sent_at >= `+args.add(millis(s.From)))
	}
	if !s.Until.IsZero() {
		conditions = append(conditions, `m.sent_at < `+args.add(millis(s.Until)))
	}
	if len(s.Senders) > 0 {
		var senders []string
		for _, sender := range s.Senders {
			senders = append(senders, args.add(sender))
		}
		conditions = append(conditions, `m.member_id IN (`+strings.Join(senders, `, `)+`)`)
	}
	return strings.Join(conditions, ` AND `)
}

// kindCondition is the condition for a message that the scope doesn't leave out as a call, a command, a comment
// or its exception. The expression id gives the message's ID, so that its row need not be read.
func (s Scope) kindCondition(args *arguments, id string) string {
	isNotIn := func(table string) string {
		return `NOT EXISTS (SELECT 1 FROM ` + table + ` left_out WHERE left_out.message_id = ` + id + `)`
	}
	condition := isNotIn(`questions`)
	if s.WithCalls {
		condition = isNotIn(`commands`)
	}
	if s.OnlyAnnouncements {
		condition += ` AND ` + isNotIn(`comments`) + ` AND ` + isNotIn(`commands`)
	}
	if s.Except != 0 {
		condition += ` AND ` + id + ` <> ` + args.add(s.Except)
	}
	return condition
}

// senderAndTimeCheck is senderAndTimeCondition for a message that is found by its ID or by a term. The CASE keeps
// the planner from reading all of a sender's messages through their index instead.
func (s Scope) senderAndTimeCheck(args *arguments) string {
	if !s.IsNarrowed() {
		return `TRUE`
	}
	return `CASE WHEN ` + s.senderAndTimeCondition(args) + ` THEN TRUE ELSE FALSE END`
}

// check is the condition for a message m of the scope's group, found by its ID or by a term, to be in the scope.
func (s Scope) check(args *arguments) string {
	return `m.member_id IS NOT NULL AND ` + s.senderAndTimeCheck(args) + ` AND ` + s.kindCondition(args, `m.id`)
}

// isCall is an expression that tells whether a message that is in the scope is a call.
func (s Scope) isCall(id string) string {
	if !s.WithCalls {
		return `FALSE`
	}
	return `EXISTS (SELECT 1 FROM questions asked WHERE asked.message_id = ` + id + `)`
}

// MarkCommand records that a message was read as a command, whether or not the command then ran.
func (tx *Tx) MarkCommand(ctx context.Context, id chat.MessageID) error {
	return tx.exec(ctx, `
		INSERT INTO commands (message_id) SELECT id FROM messages WHERE id = $1 ON CONFLICT DO NOTHING`, id)
}

// arguments collects the arguments of a query that is put together from parts.
type arguments []any

// add appends an argument and returns its placeholder.
func (a *arguments) add(value any) string {
	*a = append(*a, value)
	return "$" + strconv.Itoa(len(*a))
}

// limit appends a limit and returns its clause.
func (a *arguments) limit(count int) string { return ` LIMIT CAST(` + a.add(count) + ` AS BIGINT)` }
