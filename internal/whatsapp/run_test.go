package whatsapp

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"go.mau.fi/whatsmeow/store"
	"go.mau.fi/whatsmeow/types/events"

	"beckon/internal/chat"
	"beckon/internal/watest"
)

func TestLostStates(t *testing.T) {
	refuse := func(codes ...int) func(*watest.Server) {
		return func(srv *watest.Server) {
			for _, code := range codes {
				srv.RefuseLogins(watest.Failure{Code: code, Expire: time.Hour})
			}
			srv.Drop()
		}
	}
	for name, c := range map[string]struct {
		fault   func(*watest.Server)
		want    chat.LinkState
		redials int
	}{
		"unlinked": {(*watest.Server).Unlink, chat.LinkLoggedOut, 0},
		"replaced": {(*watest.Server).Replace, chat.LinkReplaced, 0},
		"401":      {refuse(401), chat.LinkLoggedOut, 1},
		"402":      {refuse(402), chat.LinkBanned, 1},
		"403":      {refuse(403), chat.LinkLoggedOut, 1},
		"405":      {refuse(405, 405), chat.LinkOutdated, 2},
		"409":      {refuse(409), chat.LinkRefused, 1},
		"413":      {refuse(413), chat.LinkRefused, 1},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t).pair()
			logins := len(r.srv.Logins())
			ended := r.run()
			c.fault(r.srv)

			lost, is := errors.AsType[*chat.LinkLostError](next(t, ended))
			if !is || lost.State != c.want || lost.Cause == "" || !strings.Contains(lost.Remedy, `"beckon `) {
				t.Fatalf("Run ended with %+v", lost)
			}
			r.must(r.link.Close())
			if status := r.awaitState(c.want); status != lost.LinkStatus || len(r.statuses) != 0 {
				t.Errorf("reported %+v and %d more", status, len(r.statuses))
			}
			if redials := len(r.srv.Logins()) - logins; redials != c.redials {
				t.Errorf("dialled %d more times, want %d", redials, c.redials)
			}
			r.restart()
			if r.link.Linked() == (c.want == chat.LinkLoggedOut) {
				t.Errorf("linked: %v", r.link.Linked())
			}
		})
	}
}

func TestPairAgainAfterALogout(t *testing.T) {
	r := newRig(t).pair()
	ended := r.run()
	r.srv.Unlink()
	wantError(t, next(t, ended), "beckon login")
	wantError(t, r.link.Run(t.Context()), "No WhatsApp account is linked")
	r.pair().run()
	r.dana.Says(r.club, "welcome back")
	r.hears("welcome back")
}

func TestOutdatedVersionIsRefreshed(t *testing.T) {
	r := newRig(t).pair()
	r.run()
	current := store.WAVersionContainer{2, 3000, 2_000_000_000}
	r.srv.RequireVersion(current)
	r.srv.Drop()
	r.awaitState(chat.LinkConnected)
	logins := r.srv.Logins()
	if last := logins[len(logins)-2:]; last[0].Refused != 405 || last[1].Version != current {
		t.Errorf("the last logins were %+v", last)
	}
}

func TestOwnVersionStandsUnlessANewerIsPublished(t *testing.T) {
	for _, published := range []store.WAVersionContainer{{}, {2, 3000, 1}} {
		t.Run(published.String(), func(t *testing.T) {
			r := newRig(t)
			r.srv.PublishVersion(published)
			r.pair()
			if got := r.srv.Logins()[0].Version; got != store.GetWAVersion() {
				t.Errorf("logged in as %v", got)
			}
		})
	}
}

func TestRunOutlastsAnOutage(t *testing.T) {
	r := newRig(t).pair()
	r.restart()
	r.srv.RefuseUpgrades(502, 403, 429)
	r.srv.RefuseLogins(watest.Failure{Code: 503})
	r.dana.Says(r.club, "while you were out")
	r.run()
	r.hears("while you were out")
	r.awaitState(chat.LinkConnected)
}

func TestManyDropsLoseNothingAndListGroupsOnce(t *testing.T) {
	r := newRig(t).pair()
	r.run()
	for i := range 20 {
		r.srv.Drop()
		r.awaitState(chat.LinkConnected)
		r.dana.Says(r.club, fmt.Sprint(i)).WaitConfirmed()
		r.hears(fmt.Sprint(i))
	}
	if len(r.lists) != 1 || len(r.troubles) != 0 {
		t.Errorf("%d lists of groups, %d warnings", len(r.lists), len(r.troubles))
	}
}

func TestGroupsAreListedAgainAfterAReconnect(t *testing.T) {
	r := newRig(t, func(t *timing) { t.rooms = 300 * time.Millisecond }).pair()
	drain(r.lists)
	r.run()
	r.srv.Drop()
	if rooms := next(t, r.lists); len(rooms) != 1 {
		t.Errorf("listed %+v", rooms)
	}
}

func TestShortLivedConnectionsAreReportedOnce(t *testing.T) {
	r := newRig(t).pair()
	r.run()
	for range 2 * troubleAfter {
		r.srv.Drop()
		r.awaitState(chat.LinkConnected)
	}
	if len(r.troubles) != 1 {
		t.Errorf("%d warnings", len(r.troubles))
	}
}

func TestWatchdogNoticesASilentDrop(t *testing.T) {
	r := newRig(t, func(t *timing) { t.watchdog = 10 * time.Millisecond }).pair()
	r.restart()
	r.run()
	r.awaitState(chat.LinkConnected)
	r.link.client.Load().Disconnect() // The library emits no event for this.
	r.awaitState(chat.LinkConnected)
	r.dana.Says(r.club, "still there?")
	r.hears("still there?")
}

func TestUnansweredPingsEndTheConnection(t *testing.T) {
	r := newRig(t).pair()
	r.run()
	logins := len(r.srv.Logins())
	r.link.handle(r.link.client.Load(), &events.KeepAliveTimeout{ErrorCount: maxMissedPings})
	r.awaitState(chat.LinkConnected)
	if got := len(r.srv.Logins()); got != logins+1 {
		t.Errorf("%d logins, want %d", got, logins+1)
	}
}

func TestRestrictionIsReported(t *testing.T) {
	r := newRig(t)
	r.link.handle(r.link.client.Load(), &events.NotifyAccountReachoutTimelock{IsActive: true})
	if text := next(t, r.troubles); !strings.Contains(text, "restricted") {
		t.Error(text)
	}
}

func TestPauseGrowsToACap(t *testing.T) {
	timing := defaultTiming()
	if timing.pause(3) != 8*timing.minPause || timing.pause(1000) != timing.maxPause {
		t.Error(timing.pause(3), timing.pause(1000))
	}
}

func TestTypingCanBeClearedAfterRun(t *testing.T) {
	r := newRig(t).pair()
	r.restart()
	ctx, stop := context.WithCancel(t.Context())
	ended := inBackground(func() error { return r.link.Run(ctx) })
	r.awaitState(chat.LinkConnected)
	r.must(r.link.Show(ctx, addressOf(r.club), chat.Typing))
	stop()
	r.must(next(t, ended))
	r.awaitState(chat.LinkStopped)
	r.must(r.link.Show(t.Context(), addressOf(r.club), chat.Idle))
	r.restart()

	var kinds []string
	for _, signal := range r.srv.Signals() {
		kinds = append(kinds, string(signal.Kind))
	}
	if got := strings.Join(kinds, " "); got != "unavailable unavailable composing paused unavailable" {
		t.Error(got)
	}
}

func TestSyncListsGroups(t *testing.T) {
	r := newRig(t).pair()
	r.restart()
	drain(r.lists)
	r.must(r.link.Sync(t.Context()))
	if len(r.lists) != 1 {
		t.Errorf("%d lists of groups", len(r.lists))
	}
}

func TestOpenHasNoRouteInATest(t *testing.T) {
	t.Setenv("BECKON_STANDIN", "")
	link, err := Open(t.Context(), Options{Path: filepath.Join(t.TempDir(), "whatsapp.db"), Events: newRecorder()})
	if err != nil {
		t.Fatal(err)
	}
	defer link.Close()
	if _, none := link.http.Transport.(noRoute); !none {
		t.Fatalf("the transport is a %T", link.http.Transport)
	}
	if err := link.Pair(t.Context(), "", newScreen()); !errors.Is(err, errNoRoute) {
		t.Errorf("got %v", err)
	}
}
