package infer

import (
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/model"
	"beckon/internal/outbox"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

// faultOf makes a call and returns its fault, which is empty for a success.
func faultOf(t *testing.T, caller *Caller, prompt string) model.Fault {
	t.Helper()
	outcome, err := caller.Do(t.Context(), Call{Request: model.Request{Prompt: prompt}, Purpose: store.PurposeAsk})
	if err != nil {
		t.Fatal(err)
	}
	if outcome.Failure == nil {
		return ""
	}
	return outcome.Failure.Fault
}

func TestFailedCallsCountTowardTheBudgetUntilMidnight(t *testing.T) {
	clock := storetest.NewClock()
	calls := 0
	caller := newCaller(t, storetest.OpenWithClock(t, clock.Now), func() (model.Reply, error) {
		calls++
		reply := model.Reply{Text: "OK", Usage: model.Usage{InputTokens: 1, CostUSD: 0.5}}
		if calls == 2 {
			return reply, &model.Error{Fault: model.FaultRefusal}
		}
		return reply, nil
	}, "BECKON_MODEL_DAILY_BUDGET_USD=1", "BECKON_TIMEZONE=UTC")
	for i, want := range []model.Fault{"", model.FaultRefusal, model.FaultBudget} {
		if got := faultOf(t, caller, "hello"); got != want {
			t.Errorf("call %d: got %q, want %q", i+1, got, want)
		}
	}
	clock.Advance(10 * time.Hour)
	if got := faultOf(t, caller, "hello"); got != "" || calls != 3 {
		t.Errorf("on the next day: got %q after %d calls", got, calls)
	}
}

func TestAPromptPastTheWindowIsNotSent(t *testing.T) {
	caller := newCaller(t, storetest.Open(t), func() (model.Reply, error) {
		t.Error("the model was called")
		return model.Reply{}, nil
	}, "BECKON_MODEL_CONTEXT_TOKENS=4096")
	if got := faultOf(t, caller, strings.Repeat("lorem ipsum ", 4000)); got != model.FaultSetup {
		t.Errorf("got %q", got)
	}
}

func TestASecretIsWithheldFromAReplyAndFromAnError(t *testing.T) {
	const key = "made-up-key-1234"
	db := storetest.Open(t)
	if got := outcomeOf(t, db, model.Reply{Text: "It is made-**up**-key-1234."}); got.Text != "" {
		t.Errorf("got %+v", got)
	}
	got := checkReply(model.Reply{}, &model.Error{Fault: model.FaultAuth, Detail: "bad key " + key}, []string{key})
	if got.Failure.Fault != model.FaultAuth || strings.Contains(got.Failure.Detail, key) {
		t.Errorf("got %+v", got.Failure)
	}
}

func TestTheOwnerIsToldOfEachFaultOnceUntilTheModelHasWorkedAgain(t *testing.T) {
	ctx, clock := t.Context(), storetest.NewClock()
	db := storetest.OpenWithClock(t, clock.Now)
	var fault model.Fault
	caller := newCaller(t, db, func() (model.Reply, error) {
		if fault == "" {
			return model.Reply{Text: "OK"}, nil
		}
		return model.Reply{}, &model.Error{Fault: fault, Detail: "it failed."}
	})
	caller.Outbox = &outbox.Outbox{DB: db, Settings: caller.Settings, Log: caller.Log}
	err := db.Write(ctx, func(tx *store.Tx) error { return tx.SetAccount(ctx, chat.Person{Phone: "15550100001"}) })
	if err != nil {
		t.Fatal(err)
	}
	for i, step := range []struct {
		after time.Duration
		fault model.Fault
		warns bool
	}{
		{0, model.FaultAuth, true},
		{time.Second, model.FaultAuth, false},
		{time.Second, model.FaultTimeout, true},
		{time.Minute, "", false},
		{time.Second, model.FaultAuth, false},
		{2 * time.Hour, "", false},
		{time.Second, model.FaultAuth, true},
	} {
		clock.Advance(step.after)
		fault = step.fault
		faultOf(t, caller, "hello")
		post, warned, err := db.NextPost(ctx)
		if err != nil {
			t.Fatal(err)
		}
		if warned != step.warns {
			t.Errorf("step %d: warned is %v", i+1, warned)
		}
		if err := db.Write(ctx, func(tx *store.Tx) error { return tx.EndPost(ctx, post, store.PostSent) }); err != nil {
			t.Fatal(err)
		}
	}
}
