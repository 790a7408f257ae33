package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"
)

// newMonitor stands for an owner's service. It returns its secret URL, and the bodies of the requests to it.
func newMonitor(t *testing.T) (url string, bodies chan string) {
	bodies = make(chan string, 100)
	server := httptest.NewServer(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
		body, _ := io.ReadAll(r.Body)
		bodies <- string(body)
	}))
	t.Cleanup(server.Close)
	return server.URL + "/made-up-secret", bodies
}

func TestARemovalWhileStoppedAndTheLastAlertReachTheOwner(t *testing.T) {
	r := dedicatedNumber(t)
	url, alerts := newMonitor(t)
	set(r.install, "alert_url", url)
	set(r.install, "bot.language", "es")
	r.Start().Stop()
	r.Group.Remove(r.WhatsApp.Phone())
	r.Start()
	contains(t, r.OwnerChat().Next().Text, `Ya no estoy en "Book club"`)
	r.Restart()
	r.WhatsApp.Unlink()
	equal(t, "exit status", r.Bot.Wait(), 0)

	equal(t, "warnings", len(r.OwnerChat().Posts()), 1)
	if len(alerts) != 2 {
		t.Fatalf("got %d alerts", len(alerts))
	}
	contains(t, <-alerts, `no longer in "Book club"`)
	contains(t, <-alerts, "beckon login")
}

func TestTheHeartbeatNeedsNoDashboardAndItsURLStaysSecret(t *testing.T) {
	r := ownNumber(t)
	url, beats := newMonitor(t)
	set(r.install, "heartbeat_url", url)
	set(r.install, "dashboard.enabled", false)
	r.Start()
	eventually(t, "a heartbeat comes", func() bool { return len(beats) > 0 })
	r.ModelSays("It is " + url)
	lacks(t, r.ReplyTo(r.Dana.Says(r.Group, "@claude what is the address?")).Text, "made-up-secret")
	r.Stop()
	lacks(t, r.Bot.Output()+r.Prompt(), "made-up-secret")
}
