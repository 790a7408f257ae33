package answer

import (
	"context"
	"errors"
	"strings"
	"unicode/utf8"

	"beckon/internal/chat"
	"beckon/internal/markup"
	"beckon/internal/model"
	"beckon/internal/senses"
	"beckon/internal/store"
	"beckon/internal/trigger"
)

func (w *Worker) answer(ctx context.Context, t turn) error {
	bot, activity := t.listed.Bot, chat.Typing
	if bot.Voice && senses.WantsVoice(t.message.Text) {
		activity = chat.Recording
	}
	defer w.Outbox.Show(ctx, t.chat, activity)()

	question := inquiry{Message: t.message, steps: t.Steps}
	err := w.perceive(ctx, bot, &question)
	if errors.Is(err, chat.ErrOffline) {
		return err
	}
	if err != nil {
		w.Log.Info("attachment not used", "message", t.Message, "error", err)
		return w.DB.Write(ctx, func(tx *store.Tx) error { return w.say(ctx, tx, t, excuse(err, t.language().Media), "") })
	}
	t.message = question.Message
	names := append([]string{bot.Name}, bot.Triggers...)
	if senses.IsSound(t.message) && t.Awaited == "" && trigger.IsAcknowledgementTo(t.message.Text, names) {
		return w.DB.Write(ctx, func(tx *store.Tx) error {
			return tx.EndQuestion(ctx, t.Question, store.QuestionCancelled, chat.Acknowledgement, "")
		})
	}
	wanted, err := w.stillWanted(ctx, t, question)
	if err != nil {
		return err
	}
	if !wanted {
		return nil
	}
	done, err := w.errand(ctx, t)
	if err != nil {
		return err
	}
	if done {
		return nil
	}
	return w.consult(ctx, t, question)
}

// consult has the model answer, and speaks the answer if that was asked for.
func (w *Worker) consult(ctx context.Context, t turn, question inquiry) error {
	bot := t.listed.Bot
	under, err := w.DB.CommentedOn(ctx, t.Message)
	if err != nil {
		return err
	}
	// A comment is only text.
	canSpeak := t.message.Source == chat.SourceWhatsApp && under.ID == "" && w.Senses.Engines != nil
	spoken := bot.Voice && senses.WantsVoice(t.message.Text) && canSpeak
	var unspoken *draft
	blind := false
	err = w.compose(ctx, bot, question, store.PurposeAnswer, func(tx *store.Tx, d draft) error {
		switch {
		case d.failure != nil && d.failure.Fault == model.FaultAttachment && len(question.files) > 0 && question.files[0].guessed:
			blind = true
		case spoken && d.failure == nil && d.steps == 0:
			unspoken = &d
		default:
			return w.finish(ctx, tx, t, d)
		}
		return nil
	})
	switch {
	case err != nil:
		return err
	case !blind && unspoken == nil:
		return nil
	}
	wanted, err := w.stillWanted(ctx, t, question)
	if err != nil {
		return err
	}
	if !wanted {
		return nil
	}
	if blind {
		question.files = nil
		return w.consult(ctx, t, question)
	}
	var explain bool
	if unspoken.voice, explain, err = w.Senses.Speak(ctx, t.Group, strings.TrimPrefix(unspoken.text, bot.Prefix)); err != nil {
		return err
	}
	if why := "\n\n" + t.language().Media.NotSpoken; explain {
		unspoken.text = markup.Cut(unspoken.text, max(1, bot.MaxReplyChars-utf8.RuneCountInString(why))) + why
	}
	return w.DB.Write(ctx, func(tx *store.Tx) error { return w.finish(ctx, tx, t, *unspoken) })
}
