package daemon

import (
	"testing"
	"time"

	"beckon/internal/config"
)

func TestOnlyAWellBotBeatsAndOnceAMinute(t *testing.T) {
	r := newAlertRig(t)
	r.must(config.Set(r.Home, "whatsapp.enabled", false))
	r.must(config.Set(r.Home, config.KeyHeartbeatURL, r.url))
	h := &heartbeat{Core: r.Core}
	wantBeats := func(want int) {
		t.Helper()
		_, err := h.work(t.Context())
		r.must(err)
		if len(r.received) != want {
			t.Fatalf("got %d beats, want %d", len(r.received), want)
		}
	}
	// A bot that doesn't hold the data folder counts as stopped.
	wantBeats(0)
	lock, err := r.lockFolder(t.Context())
	r.must(err)
	defer lock.Close()
	h.due = h.due.Add(-firstRecheck)
	wantBeats(1)
	wantBeats(1)
	h.due = h.due.Add(-time.Minute)
	wantBeats(2)
}
