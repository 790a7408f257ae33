package store

import (
	"context"

	"beckon/internal/chat"
)

// Proposal is a use of a tool that is made only once the asker has said yes.
type Proposal struct {
	Tool string
	// Arguments is a JSON object.
	Arguments string
	// Reminder is the one that the use acts on, if any, and Seen its state when the asker was shown it.
	Reminder int64
	Seen     string
	// Lesson is the note that the use would replace or remove, or zero.
	Lesson int64
}

// AddProposals keeps the uses that the queued post with this cause asks a yes for. The post shows all of their
// words, so they are erased with it.
func (tx *Tx) AddProposals(ctx context.Context, cause string, proposals []Proposal) error {
	for place, p := range proposals {
		err := tx.exec(ctx, `
			INSERT INTO proposals (post_id, place, tool, arguments, reminder_id, seen, lesson_id)
			SELECT external_id, $2, $3, $4, $5, $6, $7 FROM outbox WHERE cause = $1`,
			cause, place, p.Tool, p.Arguments, p.Reminder, p.Seen, p.Lesson)
		if err != nil {
			return err
		}
	}
	return nil
}

// Proposals returns what was proposed in answer to a question, and the messages that the proposal repeated.
func (r Reader) Proposals(ctx context.Context, question chat.MessageID) ([]Proposal, []Message, error) {
	var post string
	scan := func(row scanner) (Proposal, error) {
		var p Proposal
		err := row.Scan(&post, &p.Tool, &p.Arguments, &p.Reminder, &p.Seen, &p.Lesson)
		return p, err
	}
	proposals, err := queryAll(ctx, r, scan, `
		SELECT post_id, tool, arguments, reminder_id, seen, lesson_id
		FROM proposals JOIN outbox ON external_id = post_id
		WHERE quoted_id = $1 ORDER BY place`, question)
	if err != nil {
		return nil, nil, err
	}
	repeated, err := queryAll(ctx, r, scanMessage, selectMessage+`
		WHERE m.id IN (SELECT message_id FROM echoes WHERE post_id = $1) ORDER BY m.id`, post)
	return proposals, repeated, err
}

func (tx *Tx) eraseProposals(ctx context.Context, post string) error {
	return tx.exec(ctx, `DELETE FROM proposals WHERE post_id = $1`, post)
}

// pruneProposals drops those whose yes is no longer awaited, and isn't waiting in the queue either.
func (tx *Tx) pruneProposals(ctx context.Context) error {
	return tx.exec(ctx, `
		DELETE FROM proposals WHERE NOT EXISTS (
			SELECT 1 FROM outbox o WHERE o.external_id = proposals.post_id AND (
				o.cause IN (SELECT post_cause FROM requests WHERE expires_at > $1)
				OR o.quoted_id IN (SELECT awaited_for FROM questions WHERE state = 'open')))`, millis(tx.Now()))
}
