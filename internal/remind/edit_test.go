package remind

import (
	"context"
	"strings"
	"testing"
	"time"

	"beckon/internal/store"
)

func TestAnEditChangesOrCancelsItsReminder(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	// Each edit comes an hour after its message.
	for _, c := range []struct{ after, wantText, wantDue string }{
		{"remind us on 2 April at 19:45 to bake", "19:45: bake", "Apr 2 19:45"},
		{"remind us on 2 April at 18:30 to cook", "18:30: cook", "Apr 2 18:30"},
		{"remind us every Friday at 9:00 to bake", "every Friday", "Mar 26 09:00"},
		{"never mind", "cancelled", ""},
		{"remind us to bake", "cancelled", ""},
		{"remind us every 5 minutes to blink", "cancelled", ""},
		// The time counts from the message, and so it has passed.
		{"remind us in 10 minutes to bake", "cancelled", ""},
	} {
		asked := r.ask("remind us on 2 April at 18:30 to bake", time.Time{})
		r.clock.Advance(time.Hour)
		var outcome Outcome
		r.write(func(ctx context.Context, tx *store.Tx) (err error) {
			outcome, err = ApplyEdit(ctx, tx, r.bot, Edit{Request: asked, Before: asked.Text, After: c.after}, tx.Now())
			return err
		})
		if due := r.dueTimeOf(asked); due != c.wantDue || !strings.Contains(outcome.Text, c.wantText) {
			t.Errorf("%q: due %q with %q, want %q with %q", c.after, due, outcome.Text, c.wantDue, c.wantText)
		}
	}
}

func TestAnEditKeepsATimeThatWasGivenInALaterReply(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	asked := r.ask("remind us on 2 April at 18:30 to bake", time.Time{})
	edit := Edit{Request: asked, Before: "remind us to bake", After: "remind us to cook"}
	var outcome Outcome
	r.write(func(ctx context.Context, tx *store.Tx) (err error) {
		outcome, err = ApplyEdit(ctx, tx, r.bot, edit, tx.Now())
		return err
	})
	if due := r.dueTimeOf(asked); due != "Apr 2 18:30" || !strings.HasSuffix(outcome.Text, ": cook") {
		t.Errorf("due %q with %q", due, outcome.Text)
	}
}
