// Package answer turns a question and its context into a reply.
package answer

import (
	"context"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/infer"
	"beckon/internal/markup"
	"beckon/internal/store"
)

// Answerer asks the model.
type Answerer struct {
	DB    *store.DB
	Infer *infer.Caller
}

// Ask answers a question that belongs to no chat, as the bot would post it. A failure of the
// model is returned as the error.
func (a *Answerer) Ask(ctx context.Context, bot config.Bot, group chat.GroupID, text string) (string, error) {
	question := store.Message{
		Group: group, Sender: store.Member{ID: -1, Person: chat.Person{Name: "Owner"}}, Time: time.Now(), Kind: chat.KindText, Text: text,
	}
	request, err := a.request(ctx, bot, question)
	if err != nil {
		return "", err
	}
	var outcome infer.Outcome
	err = a.Infer.Do(ctx, infer.Call{Request: request, Group: group, Purpose: store.PurposeAsk}, func(_ *store.Tx, got infer.Outcome) error {
		outcome = got
		return nil
	})
	switch {
	case err != nil:
		return "", err
	case outcome.Failure != nil:
		return "", outcome.Failure
	}
	return render(bot, outcome.Text), nil
}

func render(bot config.Bot, markdown string) string {
	return markup.Render(markdown, markup.Options{Prefix: bot.Prefix, MaxChars: bot.MaxReplyChars, PlainDashes: bot.PlainDashes})
}
