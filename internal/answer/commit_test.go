package answer

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/model"
	"beckon/internal/store"
)

// generated takes the next question as far as its draft.
func (r *rig) generated() (Conversation, Draft) {
	r.t.Helper()
	ctx := r.t.Context()
	var leased leasedQuestion
	r.write(func(tx *store.Tx) (err error) {
		leased, _, err = r.leaseNext(ctx, tx)
		return err
	})
	c, err := r.load(ctx, leased)
	r.must(err)
	draft, err := r.generate(ctx, c, route(c))
	r.must(err)
	return c, draft
}

func (r *rig) refusesCommit(c Conversation, draft Draft) {
	r.t.Helper()
	if err := r.commit(r.t.Context(), c, draft); !errors.Is(err, errChanged) {
		r.t.Errorf("the commit gave %v", err)
	}
	equal(r.t, "posts", len(r.run()), 0)
}

func TestNoEffectHappensBeforeTheCommit(t *testing.T) {
	r := newRig(t)
	r.says("@claude remind us tomorrow at 8")
	c, draft := r.generated()
	equal(t, "reminders", len(r.reminders()), 0)
	equal(t, "posts", len(r.run()), 0)

	r.must(r.commit(t.Context(), c, draft))
	equal(t, "reminders", len(r.reminders()), 1)
	equal(t, "the reply", r.onlyPost().Text, "Reminder set. #1, Thursday 25 March 2027 at 08:00")
	equal(t, "calls", len(r.requests), 0)
}

func TestAWorkerThatLostItsLeaseCommitsNothing(t *testing.T) {
	r := newRig(t)
	r.says("@claude remind us tomorrow at 8")
	c, draft := r.generated()
	r.clock.Advance(leaseFor + time.Second)
	contains(t, r.onlyPost().Text, "#1")

	r.must(r.commit(t.Context(), c, draft))
	equal(t, "reminders", len(r.reminders()), 1)
}

func TestADraftIsRefusedOnceItsSourcesHaveChanged(t *testing.T) {
	const code = "the gate code is 7731"
	for name, c := range map[string]struct {
		question, reply string
		action          chat.Action
		changesQuestion bool
	}{
		"a repeated message is edited":    {"@claude the code?", code, chat.Edit, false},
		"a repeated message is deleted":   {"@claude the code?", code, chat.Delete, false},
		"a summarised message is edited":  {"@claude summarise today", "They talked.", chat.Edit, false},
		"a summarised message is deleted": {"@claude summarise today", "They talked.", chat.Delete, false},
		"the question is deleted":         {"@claude hello", "Hi.", chat.Delete, true},
		"a reminder's request is edited":  {"@claude remind us tomorrow at 8", "", chat.Edit, true},
		"a poll's request is edited":      {"@claude poll: Dinner? pizza, sushi", "", chat.Edit, true},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			r.modelSays(c.reply)
			target := r.says(code)
			if question := r.says(c.question); c.changesQuestion {
				target = question
			}
			conversation, draft := r.generated()
			r.changes(target, c.action, "never mind")
			r.refusesCommit(conversation, draft)
			equal(t, "reminders", len(r.reminders()), 0)
		})
	}
}

func TestACallIsPaidForThoughItsDraftIsRefused(t *testing.T) {
	r := newRig(t)
	r.reply = func(model.Request) (model.Reply, error) {
		return model.Reply{Text: "OK", Usage: model.Usage{InputTokens: 1, CostUSD: 0.25}}, nil
	}
	question := r.says("@claude hello")
	c, draft := r.generated()
	r.changes(question, chat.Delete, "")
	r.refusesCommit(c, draft)
	spent, err := r.DB.Spent(t.Context(), store.AllGroups, time.Time{})
	r.must(err)
	equal(t, "spent", spent, 0.25)
}

func TestOnlyAQuestionThatCostNothingIsRefundedWhenTheBudgetIsSpent(t *testing.T) {
	r := newRig(t, "[model]", "context_tokens = 4096", "daily_budget_usd = 1")
	r.reply = func(model.Request) (model.Reply, error) {
		return model.Reply{Text: "They talked.", Usage: model.Usage{InputTokens: 1, CostUSD: 1}}, nil
	}
	for i := range 20 {
		r.says(fmt.Sprint(i, strings.Repeat(" lorem ipsum", 100)))
	}
	underTheCap := func() int {
		usage, err := r.DB.Usage(t.Context(), r.group(), 0, r.clock.Now(), time.UTC)
		r.must(err)
		return usage.ThisHour
	}
	r.says("@claude summarise today")
	r.run()
	equal(t, "calls before the budget ran out", len(r.requests), 1)
	equal(t, "questions under the cap", underTheCap(), 1)

	r.says("@claude hello")
	r.run()
	equal(t, "questions under the cap", underTheCap(), 1)
}

func TestAClarificationIsNotAwaitedTwiceRunning(t *testing.T) {
	r := newRig(t)
	r.modelSays("Which one?")
	awaited := func() store.Topic {
		dana, _, err := r.DB.FindMember(t.Context(), chat.Person{Phone: "15550100002"})
		r.must(err)
		reply, err := r.DB.AwaitedReply(t.Context(), r.group(), dana.ID, r.clock.Now())
		r.must(err)
		return reply.Topic
	}
	r.says("@claude book it")
	r.run()
	equal(t, "awaited", awaited(), store.TopicClarification)
	r.says("@claude the first")
	r.run()
	equal(t, "awaited", awaited(), "")
}

func TestAQuestionWaitsWhileItsGroupIsBeingErased(t *testing.T) {
	r := newRig(t)
	r.says("words to be forgotten")
	r.write(func(tx *store.Tx) error { return tx.Forget(t.Context(), r.group(), store.Anyone, r.clock.Now()) })
	r.says("@claude what did I say?")
	equal(t, "posts during the erasure", len(r.run()), 0)

	r.write(func(tx *store.Tx) error { return tx.SweepForgotten(t.Context()) })
	r.clock.Advance(time.Second)
	equal(t, "the reply", r.onlyPost().Text, "OK")
	lacks(t, r.lastPrompt(), "forgotten")
}
