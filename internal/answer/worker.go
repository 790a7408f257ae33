package answer

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/jobs"
	"beckon/internal/outbox"
	"beckon/internal/store"
)

const (
	// A question whose worker has died is taken again when its lease runs out.
	leaseFor, renewEvery = 10 * time.Second, 3 * time.Second
	// postponeFor is how soon a question that can't be answered yet is looked at again.
	postponeFor = 500 * time.Millisecond
)

// Worker answers queued questions. Several may run at once, each in another group.
type Worker struct {
	*Answerer
	Log *slog.Logger
	// Presence shows the group that the bot is typing.
	Presence *outbox.Presence
	// Bell wakes the workers that answer.
	Bell jobs.Bell
	// Idle is done when no question waits, so that a question never queues behind more than one of its calls.
	Idle jobs.Work
}

// leasedQuestion is a question that this worker has taken from the queue.
type leasedQuestion struct {
	store.Question
	listed  config.Group
	address chat.Address
	// message is zero if it has been erased.
	message store.Message
}

// groupToRead is the group whose history answers the question.
func (q leasedQuestion) groupToRead() chat.GroupID { return cmp.Or(q.About, q.Group) }

// Work answers the question that has waited longest.
func (w *Worker) Work(ctx context.Context) (time.Time, error) {
	now := w.DB.Now()
	waiting, err := w.DB.HasQuestion(ctx, now)
	if err != nil {
		return time.Time{}, err
	}
	if !waiting {
		return w.workWhileIdle(ctx, now)
	}
	var leased leasedQuestion
	var found bool
	err = w.DB.Write(ctx, func(tx *store.Tx) (err error) {
		leased, found, err = w.leaseNext(ctx, tx)
		return err
	})
	if err != nil {
		return now, err
	}
	if !found {
		return now, nil
	}
	w.Bell.Ring() // Another group's question may be waiting for another worker.
	return now, w.answerUnderLease(ctx, leased)
}

// workWhileIdle does the idle work, and has the worker called again no later than when a question's wait ends.
func (w *Worker) workWhileIdle(ctx context.Context, now time.Time) (time.Time, error) {
	waitEnd, err := w.DB.NextWaitEnd(ctx, now)
	if err != nil {
		return time.Time{}, err
	}
	next, err := w.Idle(ctx)
	if err != nil {
		return next, err
	}
	if next.IsZero() || !waitEnd.IsZero() && waitEnd.Before(next) {
		return waitEnd, nil
	}
	return next, nil
}

// answer is the whole path of a question.
func (w *Worker) answer(ctx context.Context, leased leasedQuestion) error {
	conversation, err := w.load(ctx, leased)
	if err != nil {
		return err
	}
	// Loading may have taken minutes, if the question had to be transcribed.
	if err := w.checkStillWanted(ctx, conversation); err != nil {
		return err
	}
	chosen := route(conversation)

	stopShowing := w.Presence.Show(ctx, conversation.ReplyTo, activityFor(chosen))
	defer stopShowing()
	draft, err := w.generate(ctx, conversation, chosen)
	if err != nil {
		return err
	}
	defer w.releaseUpload(ctx, draft)
	return w.commit(ctx, conversation, draft)
}

func activityFor(r Route) chat.Activity {
	if r.Speak {
		return chat.Recording
	}
	return chat.Typing
}

// leaseNext takes the next question. It reports false if there is none, or if that one had to be dropped.
func (w *Worker) leaseNext(ctx context.Context, tx *store.Tx) (leasedQuestion, bool, error) {
	now := tx.Now()
	question, found, err := tx.LeaseQuestion(ctx, now, now.Add(leaseFor))
	if err != nil {
		return leasedQuestion{}, false, err
	}
	if !found {
		return leasedQuestion{}, false, nil
	}
	group, err := tx.Group(ctx, question.Group)
	if err != nil {
		return leasedQuestion{}, false, err
	}
	settings := w.Infer.Settings.Current()
	leased := leasedQuestion{Question: question}
	leased.address = settings.ChatOf(config.Group{Name: group.Name, Address: group.Address})
	leased.listed, _ = settings.Listed(leased.address)
	if question.About != 0 {
		leased.address = group.Address
		if leased.listed, err = listedForDirectChat(ctx, tx.Reader, settings, question.About); err != nil {
			return leasedQuestion{}, false, err
		}
	}
	if leased.message, _, err = tx.Message(ctx, question.Message); err != nil {
		return leasedQuestion{}, false, err
	}

	reason, err := checkEligible(ctx, tx.Reader, settings, leased)
	if err != nil {
		return leasedQuestion{}, false, err
	}
	if reason == "" {
		return leased, true, nil
	}
	tx.OnCommit(func() {
		w.Log.Info("question dropped", "group", question.Group, "message", question.Message, "reason", reason)
	})
	return leasedQuestion{}, false, tx.EndQuestion(ctx, question, unansweredState(question), reason, "")
}

// answerUnderLease keeps the lease alive during answer, and gives it up if the question wasn't committed.
func (w *Worker) answerUnderLease(ctx context.Context, leased leasedQuestion) error {
	renewing, stopRenewing := context.WithCancel(ctx)
	defer stopRenewing()
	go w.renewLease(renewing, leased.Question)

	// This is deferred so that it happens after a panic too.
	mustRelease := true
	defer func() {
		if mustRelease {
			w.releaseLease(context.WithoutCancel(ctx), leased.Question)
		}
	}()

	err := w.answer(ctx, leased)
	if errors.Is(err, errChanged) {
		return nil
	}
	if errors.Is(err, errErasing) || errors.Is(err, chat.ErrOffline) {
		err = w.postpone(ctx, leased.Question)
	}
	if err != nil {
		return err
	}
	mustRelease = false
	return nil
}

// postpone leaves a question for a moment, while the worker goes on with other groups. The question
// is dropped once it is stale.
func (w *Worker) postpone(ctx context.Context, q store.Question) error {
	return w.DB.Write(ctx, func(tx *store.Tx) error {
		tx.OnCommit(func() { time.AfterFunc(postponeFor, w.Bell.Ring) })
		return tx.PostponeQuestion(ctx, q, tx.Now().Add(postponeFor))
	})
}

func (w *Worker) renewLease(ctx context.Context, q store.Question) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(renewEvery):
		}
		// If this keeps failing, another worker takes over, and only one of the two can commit.
		_ = w.DB.Write(context.WithoutCancel(ctx), func(tx *store.Tx) error {
			return tx.RenewLease(ctx, q, tx.Now().Add(leaseFor))
		})
	}
}

// releaseLease puts a question back in line at once. If that fails, the lease runs out by itself.
func (w *Worker) releaseLease(ctx context.Context, q store.Question) {
	_ = w.DB.Write(ctx, func(tx *store.Tx) error { return tx.ReleaseQuestion(ctx, q) })
}
