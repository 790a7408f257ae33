package forget

import (
	"context"
	"log/slog"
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
	group chat.GroupID
	dana  store.Member
}

func newRig(t *testing.T, environ ...string) *rig {
	const address chat.Address = "120363000000000001@g.us"
	r := &rig{t: t}
	home := config.Home(t.TempDir())
	r.must(config.AddGroup(home, "Book club", address))
	settings, err := config.NewLive(home, environ, nil)
	r.must(err)
	r.Janitor = &Janitor{
		DB: storetest.Open(t), Settings: settings, Log: slog.New(slog.DiscardHandler),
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

// stores offers the history a message, and reports whether it was taken.
func (r *rig) stores(at time.Time) bool {
	r.t.Helper()
	var id chat.MessageID
	r.must(r.DB.Write(r.t.Context(), func(tx *store.Tx) (err error) {
		id, err = tx.AddMessage(r.t.Context(), store.Message{
			Group: r.group, Sender: r.dana, Source: chat.SourceWhatsApp, Time: at, Kind: chat.KindText, Text: "hello",
		})
		return err
	}))
	return id != 0
}

func TestRetentionByAClockThatWasAheadKeepsNoNewMessageOut(t *testing.T) {
	r := newRig(t, "BECKON_BOT_RETENTION=30d")
	r.stores(time.Now().Add(-day))
	r.must(r.applyRetention(t.Context(), time.Now().Add(365*day)))
	if !r.stores(time.Now()) {
		t.Error("a new message was refused after the clock was set back")
	}
}

func TestForgettingByAClockThatWasAheadKeepsNoNewMessageOut(t *testing.T) {
	r := newRig(t)
	r.must(r.DB.Write(t.Context(), func(tx *store.Tx) error {
		return tx.Forget(t.Context(), r.group, store.Anyone, time.Now().Add(365*day))
	}))
	r.must(r.Finish(t.Context()))
	if !r.stores(time.Now()) {
		t.Error("a new message was refused after the clock was set back")
	}
	if r.stores(time.Now().Add(-day)) {
		t.Error("a forgotten message was stored")
	}
}
