// Package answer turns a question and its context into a reply.
package answer

import (
	"context"
	"errors"
	"strings"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/infer"
	"beckon/internal/markup"
	"beckon/internal/model"
	"beckon/internal/recall"
	"beckon/internal/store"
	"beckon/internal/transcript"
)

// Answerer answers from a group's history and the model.
type Answerer struct {
	DB     *store.DB
	Infer  *infer.Caller
	Recall *recall.Recaller
}

// draft is a reply that is ready to post, or else a failure.
type draft struct {
	text    string
	failure *model.Error
	// repeats are the messages whose words the text has.
	repeats []store.Message
	// asks is what the reply asks the member for, if anything.
	asks store.Topic
	// steps is above zero for a step of a catch-up, which has no text yet.
	steps      int
	summarises store.Range
	voice      chat.VoiceNote
	// sources are the addresses of the pages that a searched answer cites.
	sources []string
}

// keeper is given a draft in the transaction that records its cost.
type keeper func(*store.Tx, draft) error

// compose makes one model call at most.
func (a *Answerer) compose(
	ctx context.Context, bot config.Bot, question inquiry, purpose store.Purpose, keep keeper,
) error {
	if a.Infer.Settings.Current().Model.Backend == config.BackendNone {
		quoted, err := a.quote(ctx, bot, question.Message)
		if err != nil {
			return err
		}
		return a.DB.Write(ctx, func(tx *store.Tx) error { return keep(tx, quoted) })
	}
	isCatchUp, err := a.catchUp(ctx, bot, question.Message, question.steps, keep)
	if err != nil {
		return err
	}
	if isCatchUp {
		return nil
	}
	request, shown, err := a.request(ctx, bot, question)
	if errors.Is(err, errPDFTooLong) {
		asker := turn{listed: config.Group{Bot: bot}, message: question.Message}
		refusal := draft{text: markup.Cut(bot.Prefix+asker.language().Media.TooLarge, bot.MaxReplyChars)}
		return a.DB.Write(ctx, func(tx *store.Tx) error { return keep(tx, refusal) })
	}
	if err != nil {
		return err
	}
	call := infer.Call{Request: request, Group: question.Group, Purpose: purpose}
	return a.Infer.Do(ctx, call, func(tx *store.Tx, outcome infer.Outcome) error {
		return keep(tx, newDraft(bot, question, shown, outcome))
	})
}

func newDraft(bot config.Bot, question inquiry, shown scene, outcome infer.Outcome) draft {
	d := draft{
		text:    renderWithSources(bot, outcome.Text, outcome.Sources),
		failure: outcome.Failure,
		sources: outcome.Sources,
		repeats: transcript.Repeated(outcome.Text, shown.shown),
	}
	if len(transcript.Repeated(outcome.Text, []store.Message{{Text: shown.summary.Text}})) > 0 {
		d.summarises = shown.summary.Range
	}
	for _, file := range question.files {
		d.repeats = append(d.repeats, file.from)
	}
	if strings.HasSuffix(outcome.Text, "?") {
		d.asks = store.TopicClarification
	}
	return d
}

// Ask answers a question that belongs to no chat, as the bot would post it. A failure of the
// model is returned as the error.
func (a *Answerer) Ask(ctx context.Context, bot config.Bot, group chat.GroupID, text string) (string, error) {
	question := store.Message{
		Group: group, Sender: store.Member{ID: -1, Person: chat.Person{Name: "Owner"}}, Time: time.Now(), Kind: chat.KindText, Text: text,
	}
	answer := draft{steps: 1}
	var err error
	for steps := 0; answer.steps > 0 && err == nil; steps += answer.steps {
		err = a.compose(ctx, bot, inquiry{Message: question, steps: steps}, store.PurposeAsk, func(_ *store.Tx, d draft) error {
			answer = d
			return nil
		})
	}
	if err == nil && answer.failure != nil {
		return "", answer.failure
	}
	return answer.text, err
}
