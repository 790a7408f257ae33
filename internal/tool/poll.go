package tool

import (
	"context"
	"fmt"

	"beckon/internal/chat"
	"beckon/internal/outbox"
	"beckon/internal/phrase"
	"beckon/internal/poll"
	"beckon/internal/store"
)

// PostPoll is the Effect that queues a poll in the asker's group.
type PostPoll struct {
	Asker  Asker
	Wanted chat.Poll
	// Flaw is what is wrong with the poll as it was written, if anything.
	Flaw poll.Flaw
	// Post says where the poll goes and why. Apply fills in its kind and text.
	Post   store.Post
	Outbox *outbox.Outbox
}

// Apply queues the poll, which needs no confirmation, or says why it can't be posted.
func (e PostPoll) Apply(ctx context.Context, tx *store.Tx) (string, error) {
	if refusal := e.refusal(); refusal != "" {
		return refusal, nil
	}
	// The post repeats no message: it is stored as the asker's own, and so outlasts a change to their request.
	post := e.Post
	post.Kind = store.PostPoll
	if e.Wanted.Multiple {
		post.Kind = store.PostMultiPoll
	}
	post.Text = e.Wanted.Text()
	return "", e.Outbox.Add(ctx, tx, post)
}

func (e PostPoll) refusal() string {
	if refusal := e.Asker.Refusal(e.Asker.Bot.Polls); refusal != "" {
		return refusal
	}
	say := phrase.In(e.Asker.Lang)
	// The phone can only type text.
	if e.Asker.Message.Source == chat.SourcePhone {
		return say.SwitchedOff
	}
	switch e.Flaw {
	case poll.TooFew:
		return say.Polls.TooFew
	case poll.TooMany:
		return fmt.Sprintf(say.Polls.TooMany, poll.MaxOptions)
	case poll.TooLong:
		return fmt.Sprintf(say.Polls.TooLong, poll.MaxQuestionChars, poll.MaxOptionChars)
	case poll.Repeated:
		return say.Polls.Repeated
	case poll.None:
	}
	return ""
}
