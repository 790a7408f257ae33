package store

import (
	"context"
	"slices"
	"time"

	"beckon/internal/chat"
	"beckon/internal/model"
)

// isCallDecision is the condition for a decision d on a message that called the bot. An index has the same one.
const isCallDecision = `d.reason NOT IN ('not_called', 'command')`

// DecisionPosition is a place in the order of decisions. It still holds once its decision has been pruned.
type DecisionPosition struct {
	Time time.Time
	ID   DecisionID
}

// Position is the decision's place in the order.
func (d Decision) Position() DecisionPosition { return DecisionPosition{Time: d.Time, ID: d.ID} }

// CallFilter chooses calls to the bot by what came of them.
type CallFilter string

// The filters.
const (
	AllCalls        CallFilter = ""
	AnsweredCalls   CallFilter = "answered"
	UnansweredCalls CallFilter = "unanswered"
)

func (f CallFilter) condition() string {
	switch f {
	case AnsweredCalls:
		return isCallDecision + ` AND d.reason = 'answered'`
	case UnansweredCalls:
		return isCallDecision + ` AND d.reason <> 'answered'`
	default:
		return isCallDecision
	}
}

// CallsBefore returns the decisions on the calls that come just before a position, newest first.
func (r Reader) CallsBefore(
	ctx context.Context, group chat.GroupID, filter CallFilter, before DecisionPosition, limit int,
) ([]Decision, error) {
	return r.queryDecisions(ctx, `
		WHERE d.group_id = $1 AND `+filter.condition()+` AND d.decided_at <= $2 AND (d.decided_at < $2 OR d.id < $3)
		ORDER BY d.decided_at DESC, d.id DESC LIMIT $4`, group, millis(before.Time), before.ID, limit)
}

// CallsAfter returns the decisions on the calls that come just after a position, newest first.
func (r Reader) CallsAfter(
	ctx context.Context, group chat.GroupID, filter CallFilter, after DecisionPosition, limit int,
) ([]Decision, error) {
	decisions, err := r.queryDecisions(ctx, `
		WHERE d.group_id = $1 AND `+filter.condition()+` AND d.decided_at >= $2 AND (d.decided_at > $2 OR d.id > $3)
		ORDER BY d.decided_at, d.id LIMIT $4`, group, millis(after.Time), after.ID, limit)
	if err != nil {
		return nil, err
	}
	slices.Reverse(decisions)
	return decisions, nil
}

// CallDecision returns the decision with this ID, if it is on a call to the bot in this group.
func (r Reader) CallDecision(ctx context.Context, group chat.GroupID, id DecisionID) (Decision, bool, error) {
	found, err := r.queryDecisions(ctx, `WHERE d.id = $1 AND d.group_id = $2 AND `+isCallDecision, id, group)
	if err != nil {
		return Decision{}, false, err
	}
	if len(found) == 0 {
		return Decision{}, false, nil
	}
	return found[0], true, nil
}

// Reply is one of the posts that the bot queued for a question.
type Reply struct {
	Kind PostKind
	// End is empty while the post waits to be sent.
	End PostEnd
	// Message is our copy in the history. It is zero if there is none, or it has been erased.
	Message Message
	postID  string
}

// Replies returns the posts for a decision in a group, oldest first. It never reads a text from the outbox, where
// a post goes on waiting with words that have since been edited away.
func (r Reader) Replies(ctx context.Context, group chat.GroupID, d Decision) ([]Reply, error) {
	scan := func(row scanner) (Reply, error) {
		var reply Reply
		err := row.Scan(&reply.Kind, &reply.End, &reply.postID)
		return reply, err
	}
	replies, err := queryAll(ctx, r, scan, `
		SELECT kind, CASE WHEN state = 'waiting' THEN '' ELSE state END, external_id FROM outbox
		WHERE quoted_id = $1 AND quoted_id <> 0 AND decision_id IN (0, $2)
			AND kind NOT IN ('notice', 'command', 'admin_command')
		ORDER BY id`, d.Message, d.ID)
	if err != nil {
		return nil, err
	}
	for i, reply := range replies {
		// Senders choose their own IDs, so the author is checked too. A poll is stored as its asker's.
		replies[i].Message, _, err = queryOne(ctx, r, scanMessage, selectMessage+`
			WHERE m.group_id = $1 AND m.external_id = $2
				AND (m.member_id IS NULL OR (m.kind = 'poll' AND m.member_id = $3))`,
			group, reply.postID, d.Member.ID)
		if err != nil {
			return nil, err
		}
	}
	return replies, nil
}

// MessagesRepeatedBy returns the messages whose words a post repeats, oldest first, but none from a direct chat.
func (r Reader) MessagesRepeatedBy(ctx context.Context, post string) ([]Message, error) {
	return queryAll(ctx, r, scanMessage, selectMessage+`
		WHERE m.id IN (SELECT message_id FROM echoes WHERE post_id = $1) AND m.group_id NOT IN `+directChatIDs+`
		ORDER BY m.sent_at, m.id`, post)
}

// LessonsRepeatedBy returns the lessons that a post shows or repeats, as far as they are still stored.
func (r Reader) LessonsRepeatedBy(ctx context.Context, post string) ([]Lesson, error) {
	return queryAll(ctx, r, scanLesson, selectLesson+`
		WHERE l.id IN (SELECT lesson_id FROM lesson_posts WHERE post_id = $1) ORDER BY l.id`, post)
}

// QuestionCost is what the model's calls for one question came to.
type QuestionCost struct {
	// IsKnown is false for a question from before calls were tied to their questions.
	IsKnown bool
	Calls   int
	model.Usage
}

// QuestionCost adds up the calls that were made for a decision, failed ones included.
func (r Reader) QuestionCost(ctx context.Context, id DecisionID) (QuestionCost, error) {
	isKnown, err := queryValue[bool](ctx, r, `SELECT has_known_cost = 1 FROM decisions WHERE id = $1`, id)
	if err != nil {
		return QuestionCost{}, err
	}
	calls, err := queryAll(ctx, r, scanModelCall, selectModelCall+`WHERE decision_id = $1 ORDER BY id`, id)
	if err != nil {
		return QuestionCost{}, err
	}
	cost := QuestionCost{IsKnown: isKnown, Calls: len(calls)}
	for _, call := range calls {
		cost.Usage = cost.Plus(call.Usage)
	}
	return cost, nil
}

// AnswerWait is the time from when a decision's question was accepted until the bot had its answer. It reports false
// if the bot never had one.
func (r Reader) AnswerWait(ctx context.Context, d Decision) (time.Duration, bool, error) {
	milliseconds, found, err := queryOne(ctx, r, scanColumn[int64], `
		SELECT finished_at - accepted_at FROM questions
		WHERE message_id = $1 AND decision_id = $2 AND state = 'answered' AND finished_at >= accepted_at`,
		d.Message, d.ID)
	return time.Duration(milliseconds) * time.Millisecond, found, err
}
