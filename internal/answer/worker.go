package answer

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/jobs"
	"beckon/internal/model"
	"beckon/internal/outbox"
	"beckon/internal/phrase"
	"beckon/internal/senses"
	"beckon/internal/store"
)

const (
	// maxAttempts stops a question that brings the process down from doing so for ever.
	maxAttempts = 8
	// A question whose worker has died is taken again when its lease runs out.
	leaseFor, renewEvery = 10 * time.Second, 3 * time.Second
	// postponeFor is how soon a question that can't be answered yet is looked at again.
	postponeFor = 500 * time.Millisecond
)

// Worker answers queued questions. Several may run at once, each in another group.
type Worker struct {
	*Answerer
	Log    *slog.Logger
	Outbox *outbox.Presence
	Bell   jobs.Bell
	// Senses has no Engines in a rehearsal, where everything is typed.
	Senses *senses.Senses
	// Reminders wakes the worker that posts them.
	Reminders jobs.Bell
	// Idle is done when no question waits, so that a question never queues behind more than one of its calls.
	Idle jobs.Work
}

// turn is a question that a worker has taken.
type turn struct {
	store.Question
	listed  config.Group
	chat    chat.Address
	message store.Message
}

// Work answers the question that has waited longest.
func (w *Worker) Work(ctx context.Context) (time.Time, error) {
	now := time.Now()
	if waiting, err := w.DB.HasQuestion(ctx, now); err != nil {
		return time.Time{}, err
	} else if !waiting {
		return w.Idle(ctx)
	}
	var taken turn
	var ready bool
	err := w.DB.Write(ctx, func(tx *store.Tx) (err error) {
		if taken.Question, ready, err = tx.LeaseQuestion(ctx, now, time.Now().Add(leaseFor)); err != nil || !ready {
			return err
		}
		ready, err = w.review(ctx, tx, &taken, now)
		return err
	})
	if err != nil {
		return now, err
	}
	if !ready {
		return now, nil
	}
	w.Bell.Ring() // Another group's question may be waiting for another worker.
	leased, end := context.WithCancel(ctx)
	defer end()
	go w.renew(leased, taken.Question)
	finished := false
	defer func() {
		// After an error or a panic the lease would only make the group wait. If this fails too, it runs out.
		if ctx := context.WithoutCancel(ctx); !finished {
			_ = w.DB.Write(ctx, func(tx *store.Tx) error { return tx.ReleaseQuestion(ctx, taken.Question) })
		}
	}()
	err = w.answer(ctx, taken)
	if errors.Is(err, errErasing) || errors.Is(err, chat.ErrOffline) {
		err = w.postpone(ctx, taken.Question)
	}
	finished = err == nil
	return now, err
}

// postpone leaves a question for a moment, while the worker goes on with other groups. The question
// is dropped once it is stale.
func (w *Worker) postpone(ctx context.Context, q store.Question) error {
	until := time.Now().Add(postponeFor)
	return w.DB.Write(ctx, func(tx *store.Tx) error {
		tx.OnCommit(func() { time.AfterFunc(postponeFor, w.Bell.Ring) })
		return tx.PostponeQuestion(ctx, q, until)
	})
}

func (w *Worker) renew(ctx context.Context, q store.Question) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(renewEvery):
			// If this fails for long another worker takes over, and only one of the two can finish.
			_ = w.DB.Write(context.WithoutCancel(ctx), func(tx *store.Tx) error { return tx.RenewLease(ctx, q, time.Now().Add(leaseFor)) })
		}
	}
}

// review loads a question, and drops it if what changed while it waited rules out an answer.
func (w *Worker) review(ctx context.Context, tx *store.Tx, t *turn, now time.Time) (bool, error) {
	group, err := tx.Group(ctx, t.Group)
	if err != nil {
		return false, err
	}
	off, err := tx.IsOff(ctx, t.Group)
	if err != nil {
		return false, err
	}
	var listed, stored bool
	settings := w.Infer.Settings.Current()
	t.chat = settings.ChatOf(config.Group{Name: group.Name, Address: group.Address})
	t.listed, listed = settings.Listed(t.chat)
	if t.message, stored, err = tx.Message(ctx, t.Message); err != nil {
		return false, err
	}
	barred, err := tx.AccountMayNotPost(ctx, t.chat)
	if err != nil {
		return false, err
	}
	var reason chat.Reason
	switch {
	case !listed:
		reason = chat.Unlisted
	case !settings.MaySend(t.listed):
		reason = chat.Observing
	case barred:
		reason = chat.AdminsOnly
	case off:
		reason = chat.SwitchedOff
	case !stored:
		reason = chat.Withdrawn
	case t.Steps == 0 && now.Sub(t.Asked) > t.listed.Bot.StaleAfter:
		reason = chat.Stale
	case t.Attempts > maxAttempts:
		reason = chat.GaveUp
	default:
		return true, nil
	}
	tx.OnCommit(func() { w.Log.Info("question dropped", "group", t.Group, "message", t.Message, "reason", reason) })
	if t.Attempts > 1 || t.Steps > 0 {
		return false, tx.EndQuestion(ctx, t.Question, store.QuestionCancelled, reason, "")
	}
	return false, tx.EndQuestion(ctx, t.Question, store.QuestionDropped, reason, "")
}

func (w *Worker) finish(ctx context.Context, tx *store.Tx, t turn, d draft) error {
	if held, err := tx.HoldsLease(ctx, t.Question); err != nil || !held {
		return err
	}
	// What was erased or edited while the model worked must not come back in its answer.
	_, asked, err := tx.Message(ctx, t.Message)
	current, intact := false, d.summarises.Count == 0
	if err == nil {
		current, err = tx.Unchanged(ctx, d.repeats...)
	}
	if err == nil && !intact {
		intact, err = tx.Intact(ctx, t.Group, d.summarises)
	}
	switch {
	case err != nil:
		return err
	case !asked || !current || !intact:
		return tx.ReleaseQuestion(ctx, t.Question)
	case d.steps > 0:
		return tx.StepQuestion(ctx, t.Question, d.steps)
	case d.failure != nil:
		return w.fail(ctx, tx, t, d.failure)
	}
	return w.reply(ctx, tx, t, d)
}

func (w *Worker) reply(ctx context.Context, tx *store.Tx, t turn, d draft) error {
	post := t.post(store.PostAnswer, d.text)
	post.Decision, post.Repeats, post.Summarises = t.Decision, d.repeats, store.Summary{Group: t.Group, Range: d.summarises}
	post.Voice = d.voice
	// Never twice running, or a model that ends with a question would lift the cooldown for good.
	if d.asks != "" && (t.Awaited == "" || d.asks != store.TopicClarification) {
		if err := tx.AwaitReply(ctx, t.Group, t.message.Sender.ID, d.asks, post.Cause, time.Now()); err != nil {
			return err
		}
	}
	if err := tx.EndQuestion(ctx, t.Question, store.QuestionAnswered, chat.Answered, ""); err != nil {
		return err
	}
	if err := w.Outbox.Add(ctx, tx, post); err != nil {
		return err
	}
	// A voice note shows no text, so the sources that the text ends with follow in a post of their own.
	cited := slices.DeleteFunc(slices.Clone(d.sources), func(source string) bool { return !showsLink(d.text, source) })
	if len(d.voice.Ogg) == 0 || len(cited) == 0 {
		return nil
	}
	links := t.post(store.PostRemark, t.listed.Bot.Prefix+strings.Join(cited, "\n"))
	links.Cause += ":sources"
	return w.Outbox.Add(ctx, tx, links)
}

func (w *Worker) fail(ctx context.Context, tx *store.Tx, t turn, failure *model.Error) error {
	if failure.Fault == model.FaultAttachment {
		return w.say(ctx, tx, t, t.language().Media.Unreadable, "")
	}
	if failure.Fault == model.FaultBudget {
		if err := tx.EndQuestion(ctx, t.Question, store.QuestionDropped, chat.OverBudget, ""); err != nil {
			return err
		}
		return w.Outbox.Decline(ctx, tx, t.chat, t.message, chat.OverBudget)
	}
	if err := tx.EndQuestion(ctx, t.Question, store.QuestionFailed, chat.ModelFailed, failure.Detail); err != nil {
		return err
	}
	return w.Outbox.Add(ctx, tx, t.post(store.PostRemark, t.listed.Bot.Prefix+t.language().Apology))
}

// language is the asker's. A message without words has the group's first.
func (t turn) language() phrase.Table {
	if text := words(t.listed.Bot, t.message); text != "" || len(t.listed.Bot.Languages) == 0 {
		return phrase.For(text)
	}
	return phrase.In(phrase.Lang(t.listed.Bot.Languages[0]))
}

// post has one cause for each question, so a question that is worked twice is still answered once.
func (t turn) post(kind store.PostKind, text string) store.Post {
	// An answer that quotes its question still makes sense late. One typed on the phone doesn't.
	from := time.Now()
	if t.message.Source == chat.SourcePhone {
		from = t.Asked
	}
	return store.Post{
		Cause: fmt.Sprintf("question:%d", t.ID), Kind: kind, Chat: t.chat,
		Text: text, Quoted: t.Message, Expires: from.Add(t.listed.Bot.StaleAfter),
	}
}
