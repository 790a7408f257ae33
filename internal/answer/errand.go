package answer

import (
	"context"
	"errors"
	"fmt"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/infer"
	"beckon/internal/markup"
	"beckon/internal/phrase"
	"beckon/internal/poll"
	"beckon/internal/remind"
	"beckon/internal/store"
	"beckon/internal/when"
)

// errand deals with a question that asks for a poll or a reminder, and reports whether it did.
func (w *Worker) errand(ctx context.Context, t turn) (bool, error) {
	bot := t.listed.Bot
	text := words(bot, t.message)
	say, now := phrase.For(text), t.Asked.In(bot.Location)
	if wanted, flaw, isPoll := poll.Read(text); isPoll {
		return true, w.DB.Write(ctx, func(tx *store.Tx) error {
			if refusal, err := w.permission(ctx, t, bot.Polls, say); err != nil || refusal != "" {
				return errors.Join(err, w.say(ctx, tx, t, refusal, ""))
			}
			return w.postPoll(ctx, tx, t, wanted, flaw, say)
		})
	}

	request := []store.Message{t.message}
	wanted, verdict := when.Read(text, now)
	if verdict == when.NotAReminder && t.Awaited == store.TopicTime {
		first, found, err := w.DB.Message(ctx, t.AwaitedFor)
		// Unless it is a reply, only a plain time answers "when?". "What's the weather tomorrow?" doesn't.
		wanted, verdict = when.ReadTime(text, now)
		if err != nil || !found || t.message.Quoted == 0 && verdict != when.Understood && verdict != when.Past {
			return false, err
		}
		earlier, _ := when.Read(words(bot, first), now)
		request, wanted.Subject, say = []store.Message{first, t.message}, earlier.Subject, phrase.For(words(bot, first))
		// A reply to "when?" may be in a language that only a model reads.
		if verdict == when.NoTime {
			verdict = when.Unclear
		}
	}
	if verdict == when.NotAReminder {
		return false, nil
	}
	refusal, err := w.permission(ctx, t, bot.Reminders, say)
	if err != nil {
		return true, err
	}
	settle := func(tx *store.Tx) error {
		if held, err := tx.HoldsLease(ctx, t.Question); err != nil || !held {
			return err
		}
		if stored, err := tx.Unchanged(ctx, request...); err != nil || !stored {
			return errors.Join(err, tx.ReleaseQuestion(ctx, t.Question))
		}
		switch {
		case refusal != "":
			return w.say(ctx, tx, t, refusal, "")
		case verdict == when.Understood:
			tx.OnCommit(w.Reminders.Ring)
			confirmation, err := remind.Set(ctx, tx, bot, request[0], wanted, say)
			return errors.Join(err, w.say(ctx, tx, t, confirmation, "", request[0]))
		case t.Awaited == store.TopicTime:
			return w.say(ctx, tx, t, say.Reminders.GaveUp, "")
		case verdict == when.Past:
			return w.say(ctx, tx, t, say.Reminders.Past, store.TopicTime)
		}
		return w.say(ctx, tx, t, say.Reminders.When, store.TopicTime)
	}
	if refusal != "" || verdict != when.Unclear || w.Infer.Settings.Current().Model.Backend == config.BackendNone {
		return true, w.DB.Write(ctx, settle)
	}
	call := infer.Call{Request: remind.Question(bot, now, request...), Group: t.Group, Purpose: store.PurposeReminder}
	return true, w.Infer.Do(ctx, call, func(tx *store.Tx, outcome infer.Outcome) error {
		if read, valid := remind.ReadAnswer(outcome.Text, now); valid {
			wanted, verdict = read, when.Understood
		}
		return settle(tx)
	})
}

// permission says why the asker may not create something, or is empty.
func (w *Worker) permission(ctx context.Context, t turn, who config.Who, say phrase.Table) (string, error) {
	link, err := w.DB.Link(ctx)
	owner := t.message.Source != chat.SourcePhone && w.Infer.Settings.Current().IsOwner(t.message.Sender.Person, link.Account)
	switch {
	case who == config.Nobody:
		return say.SwitchedOff, err
	case who == config.Owners && !owner:
		return say.OwnersOnly, err
	}
	return "", err
}

// say answers in the bot's own words, which may ask the member for something.
func (w *Worker) say(ctx context.Context, tx *store.Tx, t turn, text string, asks store.Topic, repeats ...store.Message) error {
	return w.reply(ctx, tx, t, draft{text: markup.Cut(t.listed.Bot.Prefix+text, t.listed.Bot.MaxReplyChars), asks: asks, repeats: repeats})
}

func (w *Worker) postPoll(ctx context.Context, tx *store.Tx, t turn, wanted chat.Poll, flaw poll.Flaw, say phrase.Table) error {
	objections := []string{
		poll.TooFew:   say.Polls.TooFew,
		poll.TooMany:  fmt.Sprintf(say.Polls.TooMany, poll.MaxOptions),
		poll.TooLong:  fmt.Sprintf(say.Polls.TooLong, poll.MaxQuestionChars, poll.MaxOptionChars),
		poll.Repeated: say.Polls.Repeated,
	}
	switch {
	case t.message.Source == chat.SourcePhone:
		return w.say(ctx, tx, t, say.SwitchedOff, "")
	case flaw != poll.None:
		return w.say(ctx, tx, t, objections[flaw], "")
	}
	post := t.post(store.PostPoll, wanted.Text())
	// It is stored as the asker's own message, and so outlasts a change to the request.
	if post.Decision = t.Decision; wanted.Multiple {
		post.Kind = store.PostMultiPoll
	}
	return errors.Join(tx.EndQuestion(ctx, t.Question, store.QuestionAnswered, chat.Answered, ""), w.Outbox.Add(ctx, tx, post))
}
