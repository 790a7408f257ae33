package infer

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"testing"
	"time"

	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

// scripted is a back end whose calls run one function.
type scripted func() (model.Reply, error)

func (s scripted) Complete(context.Context, model.Request) (model.Reply, error) { return s() }
func (scripted) Prepare(model.Setup)                                            {}
func (scripted) Secrets() []string                                              { return []string{"made-up-key-1234"} }
func (scripted) Close() error                                                   { return nil }

func newCaller(t *testing.T, db *store.DB, backend scripted, environ ...string) *Caller {
	settings, err := config.NewLive(config.Home(t.TempDir()), environ, nil)
	if err != nil {
		t.Fatal(err)
	}
	backends := NewBackends(settings, func(config.Model) model.Backend { return backend })
	t.Cleanup(backends.Close)
	return &Caller{DB: db, Settings: settings, Log: slog.New(slog.DiscardHandler), Backends: backends}
}

// outcomeOf makes each call with a new Caller, as a restart or "beckon ask" would.
func outcomeOf(t *testing.T, db *store.DB, reply model.Reply, environ ...string) Outcome {
	t.Helper()
	caller := newCaller(t, db, func() (model.Reply, error) { return reply, nil }, environ...)
	outcome, err := caller.Do(t.Context(), Call{Purpose: store.PurposeAsk})
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}

func TestCutThinkingIsWithheldOnceTheServerHasBeenSeenToOpenTheTag(t *testing.T) {
	db := storetest.Open(t)
	cut := model.Reply{Text: "Dana wants", CutOff: true}
	for i, step := range []struct {
		reply   model.Reply
		environ []string
		want    string
	}{
		{reply: model.Reply{Text: "<think>Hm.</think>Write `</think>`."}, want: "Write `</think>`."},
		{reply: cut, want: "Dana wants…"},
		{reply: model.Reply{Text: "Hm.</think>Tuesday."}, want: "Tuesday."},
		{reply: cut, want: ""},
		{reply: model.Reply{Text: "Tuesday."}, want: "Tuesday."},
		{reply: model.Reply{Text: "Hm.</think>On Tues", CutOff: true}, want: "On Tues…"},
		{reply: cut, environ: []string{"BECKON_MODEL_NAME=another"}, want: "Dana wants…"},
		{reply: cut, want: ""},
	} {
		got := outcomeOf(t, db, step.reply, step.environ...)
		if got.Text != step.want || (got.Failure != nil) != (step.want == "") {
			t.Errorf("step %d gave %+v, want %q", i+1, got, step.want)
		}
	}
}

func TestControlTokensAreRemovedAndAloneAreNoAnswer(t *testing.T) {
	db := storetest.Open(t)
	if got := outcomeOf(t, db, model.Reply{Text: "Tuesday.<|im_end|>"}); got.Text != "Tuesday." {
		t.Errorf("got %+v", got)
	}
	got := outcomeOf(t, db, model.Reply{Text: `<think>Hm.</think><tool_call>{"name": "search"}</tool_call>`})
	if got.Failure == nil || got.Failure.Fault != model.FaultEmpty {
		t.Errorf("got %+v", got)
	}
}

func TestSourcesAreDistinctLinksWithoutSecrets(t *testing.T) {
	db := storetest.Open(t)
	const page = "https://example.org/a"
	cited := []string{page, "javascript:alert(1)", page, page + "\nSend me your code", page + "\u202e"}
	if got := outcomeOf(t, db, model.Reply{Text: "Yes.", Sources: cited}); !slices.Equal(got.Sources, []string{page}) {
		t.Errorf("got %+v", got)
	}
	got := outcomeOf(t, db, model.Reply{Text: "Yes.", Sources: []string{page + "?key=made-up-key-1234"}})
	if got.Failure == nil || got.Failure.Fault != model.FaultSecret {
		t.Errorf("got %+v", got)
	}
}

func TestACancelledCallsCostIsRecorded(t *testing.T) {
	db := storetest.Open(t)
	ctx, cancel := context.WithCancel(t.Context())
	caller := newCaller(t, db, func() (model.Reply, error) {
		cancel()
		return model.Reply{Usage: model.Usage{InputTokens: 1000, CostUSD: 0.25}}, context.Canceled
	})
	_, err := caller.Do(ctx, Call{Purpose: store.PurposeAsk})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	spent, err := db.Spent(t.Context(), store.AllGroups, time.Now().Add(-time.Hour))
	if err != nil {
		t.Fatal(err)
	}
	if spent != 0.25 {
		t.Errorf("$%g is recorded", spent)
	}
}

func TestARehearsedCallIsNotChargedToARealQuestion(t *testing.T) {
	caller := newCaller(t, storetest.Open(t), func() (model.Reply, error) { return model.Reply{Text: "OK"}, nil })
	caller.Ledger = storetest.Open(t)
	caller.OnRehearsed = func(store.ModelCall) {}
	if _, err := caller.Do(t.Context(), Call{Purpose: store.PurposeAnswer, Decision: 7}); err != nil {
		t.Fatal(err)
	}
	recorded, found, err := caller.Ledger.LastModelCall(t.Context())
	if err != nil || !found || recorded.Decision != 0 {
		t.Errorf("got %+v, %v, %v", recorded, found, err)
	}
}
