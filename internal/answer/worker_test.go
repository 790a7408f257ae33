package answer

import (
	"bytes"
	"context"
	"log/slog"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/jobs"
	"beckon/internal/model"
	"beckon/internal/store"
)

func TestAQuestionThatPanicsIsGivenUpAndTheNextAnswered(t *testing.T) {
	r := newRig(t)
	var logged bytes.Buffer
	r.Log = slog.New(slog.NewTextHandler(&logged, nil))
	r.Bell = jobs.NewBell()
	r.reply = func(request model.Request) (model.Reply, error) {
		if _, question, _ := strings.Cut(request.Prompt, "<question>"); strings.Contains(question, "poison") {
			panic(question)
		}
		return model.Reply{Text: "OK"}, nil
	}
	r.says("@claude what is poison?")
	soup := r.says("@claude what is soup?")

	// jobs.Run is what recovers from a panic. It stops here once no question is left.
	ctx, stop := context.WithCancel(t.Context())
	r.Idle = func(context.Context) (time.Time, error) {
		stop()
		return time.Time{}, nil
	}
	jobs.Run(ctx, r.Log, r.Bell, func(ctx context.Context) (time.Time, error) {
		r.Bell.Ring()
		return r.Work(ctx)
	})

	equal(t, "the question answered", r.onlyPost().Quote.ID, soup.ID)
	equal(t, "panics", strings.Count(logged.String(), "panic (string)"), maxAttempts)
	contains(t, logged.String(), "reason=gave_up")
	lacks(t, logged.String(), "poison")
}

func TestAQuestionIsDroppedForWhatChangedWhileItWaited(t *testing.T) {
	for reason, change := range map[chat.Reason]func(r *rig, question chat.Message){
		chat.Stale:     func(r *rig, _ chat.Message) { r.clock.Advance(11 * time.Minute) },
		chat.Withdrawn: func(r *rig, question chat.Message) { r.changes(question, chat.Delete, "") },
		chat.SwitchedOff: func(r *rig, _ chat.Message) {
			r.write(func(tx *store.Tx) error { return tx.SetOffUntil(r.t.Context(), store.AllGroups, store.Forever()) })
		},
	} {
		t.Run(string(reason), func(t *testing.T) {
			r := newRig(t)
			change(r, r.says("@claude hello"))
			equal(t, "posts", len(r.run()), 0)
			equal(t, "calls", len(r.requests), 0)
			decisions, err := r.DB.Decisions(t.Context(), r.group(), 1)
			r.must(err)
			equal(t, "reason", decisions[0].Reason, reason)
		})
	}
}
