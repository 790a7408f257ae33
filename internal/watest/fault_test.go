package watest_test

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/store"
	"go.mau.fi/whatsmeow/types/events"
	waLog "go.mau.fi/whatsmeow/util/log"

	"beckon/internal/watest"
)

func TestRefusedLogins(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	loginWith := func(failure watest.Failure) {
		r.srv.RefuseLogins(failure)
		r.Disconnect()
		r.connect()
	}

	loginWith(watest.Failure{Code: 402, Expire: time.Hour})
	equal(t, "ban", next[*events.TemporaryBan](r.client).Expire, time.Hour)
	loginWith(watest.Failure{Code: 405})
	next[*events.ClientOutdated](r.client)
	loginWith(watest.Failure{Code: 409})
	equal(t, "reason", next[*events.ConnectFailure](r.client).Reason, 409)
	loginWith(watest.Failure{Code: 503})
	next[*events.Connected](r.client)
	loginWith(watest.Failure{Code: 401})
	equal(t, "logged out on connect", next[*events.LoggedOut](r.client).OnConnect, true)
	equal(t, "linked", r.srv.Linked(), false)

	var codes []int
	for _, login := range r.srv.Logins() {
		codes = append(codes, login.Refused)
	}
	equal(t, "codes", codes, []int{0, 0, 402, 405, 409, 503, 0, 401})
}

func TestStreamErrors(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	r.srv.Replace()
	next[*events.StreamReplaced](r.client)
	r.srv.WaitOffline()

	r.Disconnect()
	r.connect()
	next[*events.Connected](r.client)
	r.srv.Unlink()
	equal(t, "logged out on connect", next[*events.LoggedOut](r.client).OnConnect, false)
}

func TestUnlinkedWhileOffline(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	r.Disconnect()
	r.srv.Unlink()
	r.connect()
	equal(t, "reason", next[*events.LoggedOut](r.client).Reason, events.ConnectFailureLoggedOut)
}

func TestRefusedUpgrade(t *testing.T) {
	t.Parallel()
	srv := watest.New(t)
	srv.RefuseUpgrades(http.StatusBadGateway)
	c := newClient(t, srv)
	if err := c.Connect(); err == nil || !strings.Contains(err.Error(), "502") {
		t.Fatalf("Connect() = %v, want status 502", err)
	}
	c.showQR()
}

// errorLog passes on the library's errors, for a failure that has no event.
type errorLog struct {
	waLog.Logger
	events chan<- any
}

func (l errorLog) Errorf(format string, args ...any) { l.events <- fmt.Errorf(format, args...) }

func TestFailedReconnectAfterPairing(t *testing.T) {
	t.Parallel()
	srv := watest.New(t)
	srv.FailReconnectAfterPairing()
	c := newClient(t, srv)
	c.Log = errorLog{c.Log, c.events}
	srv.ScanQR(c.showQR())
	for !strings.Contains(next[error](c).Error(), "reconnect") {
		equal(t, "logins", len(srv.Logins()), 1)
	}
	equal(t, "connected", c.IsConnected(), false)

	c.connect()
	srv.WaitOnline()
}

// Not parallel: the client's version is process-wide.
func TestOutdatedClientRecoversWithThePublishedVersion(t *testing.T) {
	builtIn, required := store.GetWAVersion(), store.WAVersionContainer{2, 3000, 2_000_000_000}
	t.Cleanup(func() { store.SetWAVersion(builtIn) })
	r := newRoom(t)
	r.srv.RequireVersion(required)
	r.srv.Drop()
	next[*events.ClientOutdated](r.client)
	r.Disconnect()

	latest, err := whatsmeow.GetLatestVersion(t.Context(), r.srv.HTTPClient())
	check(t, err)
	store.SetWAVersion(*latest)
	r.connect()
	next[*events.Connected](r.client)
	equal(t, "logins", r.srv.Logins()[2:], []watest.Login{
		{Version: builtIn, Paired: true, Refused: 405},
		{Version: required, Paired: true},
	})

	r.srv.PublishVersion(store.WAVersionContainer{})
	if _, err := whatsmeow.GetLatestVersion(t.Context(), r.srv.HTTPClient()); err == nil {
		t.Error("the page is still up")
	}
}

func TestCutBeforeTheAck(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	r.srv.CutBeforeNextAck()
	check(t, r.say(r.club.JID(), "hello"))
	stanzas := r.club.Stanzas()
	equal(t, "stanzas", len(stanzas), 2)
	equal(t, "repeated frame", stanzas[len(stanzas)-1].Text, "hello")
	equal(t, "posts", len(r.club.Posts()), 1)
}

func TestHeldAcks(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	release := r.srv.HoldAcks()
	err := r.say(r.club.JID(), "first", whatsmeow.SendRequestExtra{Timeout: 50 * time.Millisecond})
	equal(t, "error", err, whatsmeow.ErrMessageTimedOut)
	equal(t, "post", r.club.Next().Text, "first")

	result := make(chan error)
	go func() { result <- r.say(r.club.JID(), "second") }()
	equal(t, "post", r.club.Next().Text, "second")
	release()
	check(t, <-result)
}

func TestRefusedSend(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	sameID := whatsmeow.SendRequestExtra{ID: "SAME"}
	r.srv.RefuseNextSend(479)
	if err := r.say(r.club.JID(), "hello", sameID); !errors.Is(err, whatsmeow.ErrServerReturnedError) {
		t.Fatalf("send = %v, want a refusal", err)
	}
	equal(t, "code", r.club.Stanzas()[0].Refused, 479)
	equal(t, "posts", len(r.club.Posts()), 0)

	check(t, r.say(r.club.JID(), "hello", sameID))
	equal(t, "posts after the retry", len(r.club.Posts()), 1)
}

// failureSpy takes the failures that would end up in the test.
type failureSpy struct {
	testing.TB
	failures chan string
}

func (s failureSpy) Errorf(format string, args ...any) { s.failures <- fmt.Sprintf(format, args...) }

func TestUnknownQueryFailsTheTest(t *testing.T) {
	t.Parallel()
	spy := failureSpy{t, make(chan string, 1)}
	srv := watest.New(spy)
	c := newClient(t, srv)
	srv.ScanQR(c.showQR())
	next[*events.Connected](c)

	if _, err := c.GetBlocklist(t.Context()); err == nil {
		t.Fatal("the query was answered")
	}
	if failure := <-spy.failures; !strings.Contains(failure, "blocklist") {
		t.Errorf("failure = %q, want it to name the query", failure)
	}
}
