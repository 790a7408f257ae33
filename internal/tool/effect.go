package tool

import (
	"context"

	"beckon/internal/jobs"
	"beckon/internal/outbox"
	"beckon/internal/store"
)

// Effect is a change that a question asked for. It is prepared first, and applied only in the
// transaction that ends the question, so that a crash leaves both or neither.
type Effect interface {
	// Refusal says why the change can't be made for the asker, or is empty. It is asked when the effect is prepared,
	// and again just before Apply.
	Refusal(ctx context.Context, db store.Reader, asker Asker) (string, error)
	// Apply makes the change.
	Apply(ctx context.Context, commit Commit) (Confirmation, error)
	// Sources are the messages, other than the asker's own, whose words the effect repeats.
	Sources() []store.Message
}

// Commit is the transaction that applies an effect, and what the effect needs there.
type Commit struct {
	*store.Tx
	Asker  Asker
	Outbox *outbox.Outbox
	// Post says where a post of the effect's own would go, and has a cause that nothing else has.
	Post store.Post
	// Reminders wakes the worker that posts them.
	Reminders jobs.Bell
}

// Confirmation is what Beckon tells the asker of an effect. It is zero if the effect is itself a post.
type Confirmation struct {
	Text string
	// Reminders are those whose words Text has, and Repeats any further messages. Our copy of it is erased with
	// those, and with the reminders' sources.
	Reminders []store.Reminder
	Repeats   []store.Message
	// Lessons are those whose words Text has, even if the effect has just ended them. Our copy of it is erased with
	// them, and with their sources.
	Lessons []store.Lesson
	// Awaits is what Text asks the asker for, if anything.
	Awaits store.Topic
	// Proposals are the uses of tools that the asker's yes will make.
	Proposals []store.Proposal
}
