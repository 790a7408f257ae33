package e2e

import (
	"fmt"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
	"beckon/internal/watest"
)

// These tests write what a bot would have written while its clock was wrong, and then run it under
// the right one. What follows a jump forward is the same as after downtime.

const (
	year                    = 365 * 24 * time.Hour
	firstGroup chat.GroupID = 1
)

// AnsweredAt records an answer to Dana at some time.
func (r *room) AnsweredAt(at time.Time) {
	ctx := r.t.Context()
	r.Dana.Says(r.Group, "a question, once").WaitConfirmed()
	r.Change(func(tx *store.Tx) error {
		messages, err := tx.MessagesSince(ctx, firstGroup, 0, 1)
		must(r.t, err)
		asked := messages[0]
		decision, err := tx.AddDecision(ctx, asked, chat.Answered, at)
		must(r.t, err)
		return tx.AddQuestion(ctx, store.Question{Group: firstGroup, Message: asked.ID, Decision: decision, Asked: at}, asked.Sender.ID, store.QuestionAnswered, at)
	})
}

func TestThrottlesOutliveAClockThatWasSetBack(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		key, value string
		reason     chat.Reason
	}{{"HOURLY_CAP", "1", chat.HourlyCap}, {"DAILY_CAP", "1", chat.DailyCap}, {"COOLDOWN", "1h", chat.Cooldown}} {
		t.Run(string(c.reason), func(t *testing.T) {
			r := ownNumber(t)
			r.Env = append(r.Env, "BECKON_BOT_"+c.key+"="+c.value)
			r.Start().AnsweredAt(time.Now().Add(year))
			r.Change(func(tx *store.Tx) error { return tx.ResetCap(t.Context(), firstGroup, time.Now().Add(year)) })
			r.ReplyTo(r.Dana.Says(r.Group, "@claude one"))
			r.Dana.Says(r.Group, "@claude two")
			r.Decides(c.reason)
		})
	}
}

func TestASmallStepBackRefundsNothing(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "bot.hourly_cap", 1)
	r.Start().AnsweredAt(time.Now().Add(10 * time.Minute))
	r.Dana.Says(r.Group, "@claude one")
	r.Decides(chat.HourlyCap)
}

func TestTheBudgetOutlivesAClockThatWasSetBack(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "model.daily_budget_usd", 1.0)
	r.Start().Dana.Says(r.Group, "hello").WaitConfirmed()
	r.Change(func(tx *store.Tx) error {
		call := store.ModelCall{Group: firstGroup, Purpose: store.PurposeAnswer, Started: time.Now().Add(year)}
		call.CostUSD = 2
		return tx.AddModelCall(t.Context(), call)
	})
	r.ReplyTo(r.Dana.Says(r.Group, "@claude hello"))
}

func TestAPostPostponedUnderAWrongClockIsSent(t *testing.T) {
	r := ownNumber(t).Start()
	r.Dana.Says(r.Group, "hello").WaitConfirmed()
	r.Change(func(tx *store.Tx) error {
		ctx, then := t.Context(), time.Now().Add(year)
		must(t, tx.AddPost(ctx, store.Post{
			Cause: "a test", Kind: store.PostRemark, Chat: chat.Address(r.Group.JID().String()), Text: "from next year", Expires: then.Add(time.Minute),
		}, then))
		post, _, err := tx.NextPost(ctx)
		must(t, err)
		return tx.PostponePost(ctx, post.ID, then)
	})
	question := r.Dana.Says(r.Group, "@claude hello")
	equal(t, "post", r.Group.Next().Text, "from next year")
	r.ReplyTo(question)
}

func TestDigestsResumeAfterAClockWasSetBack(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "bot.digest", "daily")
	set(r.install, "bot.digest_time", time.Now().UTC().Add(-2*time.Hour).Format("15:04"))
	set(r.install, "bot.quiet_hours", "")
	// Start would read past the first line about digests, where that comes before the link is up.
	r.Bot = r.Spawn("start")
	r.Dana.Says(r.Group, "hello").WaitConfirmed()
	r.Bot.Await("digests start anew")
	for i := range 6 {
		r.Dana.Says(r.Group, fmt.Sprintf("note %d", i), watest.At(time.Now().Add(-90*time.Minute))).WaitConfirmed()
	}
	r.Change(func(tx *store.Tx) error {
		then := time.Now().Add(year)
		return tx.SetDigestRun(t.Context(), firstGroup, store.DigestRun{Slot: then, Covered: then})
	})
	r.Bot.Await("digests start anew")
	// An hour later in the day brings the next one due.
	set(r.install, "bot.digest_time", time.Now().UTC().Add(-time.Hour).Format("15:04"))
	contains(t, r.Group.Next().Text, "6 messages")
}
