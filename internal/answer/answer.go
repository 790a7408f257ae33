// Package answer turns a question into a reply, in four steps that Worker.answer takes in order:
//
//   - load reads what is known about the question into a Conversation (conversation.go);
//   - route decides what kind of reply it needs (route.go);
//   - generate does the slow work and returns a Draft, and posts nothing (generate.go);
//   - commit stores the Draft and ends the question, in one transaction (commit.go).
package answer

import (
	"cmp"
	"context"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/infer"
	"beckon/internal/jobs"
	"beckon/internal/library"
	"beckon/internal/outbox"
	"beckon/internal/recall"
	"beckon/internal/senses"
	"beckon/internal/store"
	"beckon/internal/tool"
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
}

// Ask answers a question that belongs to no chat, as the bot would post it. It posts nothing and sets
// no reminder, but its model call is recorded like any other. A failure of the model is returned as the error.
func (a *Answerer) Ask(ctx context.Context, bot config.Bot, group chat.GroupID, text string) (string, error) {
	// No member has a negative ID, and zero would be the bot.
	owner := store.Member{ID: -1, Person: chat.Person{Name: "Owner"}}
	now := a.DB.Now()
	c := Conversation{
		Bot:      bot,
		Group:    group,
		Asked:    now,
		HasModel: a.hasModel(),
	}
	c.setQuestion(store.Message{Group: group, Sender: owner, Time: now, Kind: chat.KindText, Text: text})
	err := c.chooseLanguage(ctx, a.DB.Reader)
	if err != nil {
		return "", err
	}
	if c.AnnouncementGroup, err = a.openAnnouncements(ctx, group); err != nil {
		return "", err
	}
	if c.HasTools, err = a.hasTools(bot); err != nil {
		return "", err
	}
	if c.Lists, err = tool.ReadLists(ctx, a.DB.Reader, group); err != nil {
		return "", err
	}
	var earlier string
	for {
		draft, err := a.generate(ctx, c, route(c))
		if err != nil {
			return "", err
		}
		if draft.Failure != nil {
			return "", draft.Failure
		}
		if draft.Steps == 0 {
			return earlier + draft.Text, nil
		}
		if draft.Text != "" {
			earlier = draft.Text + "\n\n"
		}
		c.Queued.Steps += draft.Steps
		c.HandedOver = cmp.Or(draft.HandsOver, c.HandedOver)
	}
}

func (a *Answerer) hasModel() bool {
	return a.Infer.Settings.Current().Model.Backend != config.BackendNone
}
