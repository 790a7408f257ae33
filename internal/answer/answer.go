// Package answer turns a question into a reply, in four steps that Worker.answer takes in order:
//
//   - load reads what is known about the question into a Conversation (conversation.go);
//   - route decides what kind of reply it needs (route.go);
//   - generate does the slow work and returns a Draft, and posts nothing (generate.go);
//   - commit stores the Draft and ends the question, in one transaction (commit.go).
package answer

import (
	"beckon/internal/config"
	"beckon/internal/infer"
	"beckon/internal/jobs"
	"beckon/internal/library"
	"beckon/internal/outbox"
	"beckon/internal/prompts"
	"beckon/internal/recall"
	"beckon/internal/senses"
	"beckon/internal/store"
)

// Answerer generates replies from a group's history and the model.
type Answerer struct {
	DB     *store.DB
	Infer  *infer.Caller
	Recall *recall.Recaller

	// The rest is for questions from a chat, and Ask needs none of it.

	// Senses has no Engines in a rehearsal in which everything is typed.
	Senses *senses.Senses
	Outbox *outbox.Outbox
	// Documents reads the files that are to be learned.
	Documents library.Reader
	// Reminders wakes the worker that posts them.
	Reminders jobs.Bell
	// VoiceNotes wakes the worker that transcribes.
	VoiceNotes jobs.Bell

	parsed prompts.Parsed
}

func (a *Answerer) hasModel() bool {
	return a.Infer.Settings.Current().Model.Backend != config.BackendNone
}
