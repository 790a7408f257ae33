package forget

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

const day = 24 * time.Hour

// rig is a janitor over one listed group, in which Dana writes.
type rig struct {
	*Janitor
	t     *testing.T
	clock *storetest.Clock
	home  config.Home
	group chat.GroupID
	dana  store.Member
}

func newRig(t *testing.T, environ ...string) *rig {
	const address chat.Address = "120363000000000001@g.us"
	r := &rig{t: t, clock: storetest.NewClock(), home: config.Home(t.TempDir())}
	r.must(config.AddGroup(r.home, "Book club", address))
	settings, err := config.NewLive(r.home, environ, nil)
	r.must(err)
	r.Janitor = &Janitor{
		DB: storetest.OpenWithClock(t, r.clock.Now), Settings: settings, Log: slog.New(slog.DiscardHandler),
		Retract: func(context.Context, []string) (bool, error) { return true, nil },
	}
	r.must(r.DB.Write(t.Context(), func(tx *store.Tx) error {
		if r.group, err = tx.EnsureGroup(t.Context(), "Book club", address); err != nil {
			return err
		}
		r.dana, err = tx.EnsureMember(t.Context(), chat.Person{Phone: "15550100002", Name: "Dana"})
		return err
	}))
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) write(change func(*store.Tx) error) {
	r.t.Helper()
	r.must(r.DB.Write(r.t.Context(), change))
}

func (r *rig) message(at time.Time) store.Message {
	return store.Message{
		Group: r.group, Sender: r.dana, Source: chat.SourceWhatsApp, Time: at, Kind: chat.KindText, Text: "hello",
	}
}

// stores offers the history a message, and reports whether it was taken.
func (r *rig) stores(at time.Time) bool {
	r.t.Helper()
	var id chat.MessageID
	r.write(func(tx *store.Tx) (err error) {
		id, err = tx.AddMessage(r.t.Context(), r.message(at))
		return err
	})
	return id != 0
}

// wantMessagesLeft lets the janitor finish, and checks how many messages the group still has.
func (r *rig) wantMessagesLeft(want int) {
	r.t.Helper()
	r.must(r.Finish(r.t.Context()))
	got, err := r.DB.CountMessages(r.t.Context(), r.group)
	r.must(err)
	if got != want {
		r.t.Errorf("%d messages are left, want %d", got, want)
	}
}

func TestRetentionErasesMessagesAsTheyGrowOld(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	ancient := r.clock.Now().Add(-40 * day)
	r.stores(ancient)
	r.stores(r.clock.Now().Add(-29 * day))
	r.stores(r.clock.Now())
	r.wantMessagesLeft(3)

	r.must(config.Set(r.home, "bot.retention", "30d"))
	r.wantMessagesLeft(2)
	r.clock.Advance(day + retentionInterval)
	r.wantMessagesLeft(1)

	r.must(config.Set(r.home, "bot.retention", "0s"))
	r.wantMessagesLeft(1)
	if r.stores(ancient) {
		t.Error("a message that retention had erased was stored again")
	}
}

func TestADisappearingMessageIsErasedOnTime(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.stores(r.clock.Now())
	disappearing := r.message(r.clock.Now())
	disappearing.Expires = r.clock.Now().Add(time.Hour)
	r.write(func(tx *store.Tx) error {
		_, err := tx.AddMessage(t.Context(), disappearing)
		return err
	})
	r.wantMessagesLeft(2)
	next, err := r.Work(t.Context())
	r.must(err)
	if !next.Equal(disappearing.Expires) {
		t.Errorf("the janitor sleeps until %v, want %v", next, disappearing.Expires)
	}
	r.clock.Advance(time.Hour)
	r.wantMessagesLeft(1)
}

func TestANewJanitorFinishesAHalfErasedHistory(t *testing.T) {
	t.Parallel()
	const moreThanABatch = 210
	r := newRig(t)
	r.write(func(tx *store.Tx) error {
		for range moreThanABatch {
			if _, err := tx.AddMessage(t.Context(), r.message(r.clock.Now().Add(-day))); err != nil {
				return err
			}
		}
		return tx.Forget(t.Context(), r.group, r.dana.ID, tx.Now())
	})
	_, err := r.Work(t.Context())
	r.must(err)
	left, err := r.DB.CountMessages(t.Context(), r.group)
	r.must(err)
	if left == 0 || left == moreThanABatch {
		t.Fatalf("one batch left %d messages", left)
	}
	r.Janitor = &Janitor{DB: r.DB, Settings: r.Settings, Log: r.Log, Retract: r.Retract}
	r.wantMessagesLeft(0)
}

func (r *rig) wantUnscrubbed(want ...string) {
	r.t.Helper()
	left, err := r.DB.Unscrubbed(r.t.Context())
	r.must(err)
	if left.Erasures != len(want) || !slices.Equal(left.Posts, want) {
		r.t.Errorf("%+v is left to scrub, want the posts %q", left, want)
	}
}

func TestAnInterruptedScrubIsRepeated(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.must(r.Finish(t.Context()))
	retract := func(post string) { r.write(func(tx *store.Tx) error { return tx.Retract(t.Context(), post) }) }
	retract("FIRST")

	// The link's store is busy, and then it fails.
	for _, failure := range []error{nil, errors.New("disk full")} {
		r.Retract = func(context.Context, []string) (bool, error) { return false, failure }
		next, err := r.Work(t.Context())
		if !errors.Is(err, failure) || next.Sub(r.clock.Now()) != scrubRetry {
			t.Errorf("got %v and a retry at %v", err, next)
		}
		r.wantUnscrubbed("FIRST")
	}

	// What is erased during a scrub needs a scrub of its own.
	var retracted []string
	r.Retract = func(_ context.Context, posts []string) (bool, error) {
		if len(retracted) == 0 {
			retract("SECOND")
		}
		retracted = append(retracted, posts...)
		return true, nil
	}
	_, err := r.Work(t.Context())
	r.must(err)
	r.wantUnscrubbed("SECOND")
	r.must(r.Finish(t.Context()))
	r.wantUnscrubbed()
	if !slices.Equal(retracted, []string{"FIRST", "SECOND"}) {
		t.Errorf("retracted %q", retracted)
	}
}

func TestRetentionByAClockThatWasAheadKeepsNoNewMessageOut(t *testing.T) {
	t.Parallel()
	r := newRig(t, "BECKON_BOT_RETENTION=30d")
	r.stores(r.clock.Now().Add(-day))
	r.must(r.applyRetention(t.Context(), r.clock.Now().Add(365*day)))
	if !r.stores(r.clock.Now()) {
		t.Error("a new message was refused after the clock was set back")
	}
}

func TestForgettingByAClockThatWasAheadKeepsNoNewMessageOut(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.must(r.DB.Write(t.Context(), func(tx *store.Tx) error {
		return tx.Forget(t.Context(), r.group, store.Anyone, r.clock.Now().Add(365*day))
	}))
	r.must(r.Finish(t.Context()))
	if !r.stores(r.clock.Now()) {
		t.Error("a new message was refused after the clock was set back")
	}
	if r.stores(r.clock.Now().Add(-day)) {
		t.Error("a forgotten message was stored")
	}
}

func TestAScrubWaitsForThePauseUnlessTheClockWasSetBack(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.wantMessagesLeft(0)
	r.isFinishing = false
	for _, step := range []struct {
		passed     time.Duration
		isScrubbed bool
	}{{4 * time.Second, false}, {5 * time.Second, true}, {-time.Hour, true}} {
		r.write(func(tx *store.Tx) error { return tx.Retract(t.Context(), "POST") })
		r.scrubbedAt, r.scrubPause = r.clock.Now().Add(-step.passed), 5*time.Second
		_, err := r.Work(t.Context())
		r.must(err)
		left, err := r.DB.Unscrubbed(t.Context())
		r.must(err)
		if isScrubbed := left.Erasures == 0; isScrubbed != step.isScrubbed {
			t.Errorf("%s after the last scrub: scrubbed %t", step.passed, isScrubbed)
		}
	}
}
