package e2e

import (
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"beckon/internal/doctor"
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

func TestTheLossOfTheOnlyGroupShowsUntilTheNumberIsBack(t *testing.T) {
	r := dedicatedNumber(t).Start()
	equal(t, "not a member, at first", r.Status().Groups[0].NotAMember, false)

	r.Group.Remove(r.WhatsApp.Phone())
	r.OwnerChat().Next()
	contains(t, r.Run("status"), "silent, because this number was not in the group")
	contains(t, r.Doctor("groups", doctor.Failed), "Book club", "was not in it")
	page := filepath.Join(t.TempDir(), "dashboard.html")
	r.Run("dashboard", "--out", page)
	saved, err := os.ReadFile(page)
	must(t, err)
	contains(t, string(saved), "the number was not in this group")

	r.Group.Add(r.WhatsApp.Phone())
	r.ReplyTo(r.Dana.Says(r.Group, "@claude are you back?"))
	equal(t, "not a member, when added again", r.Status().Groups[0].NotAMember, false)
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

func TestAnAlertThatWaitsForItsServerDoesNotKeepTheBotFromExiting(t *testing.T) {
	r := ownNumber(t)
	down := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(http.StatusBadGateway)
	}))
	defer down.Close()
	set(r.install, "alert_url", down.URL+"/made-up-secret")
	r.Start()
	r.WhatsApp.Unlink()
	equal(t, "exit status", r.Bot.Wait(), 0)
	contains(t, r.Bot.Output(), "alert_url failed", "status 502")
	lacks(t, r.Bot.Output(), "made-up-secret")
}

func TestAlertsAreSetUpInABrowser(t *testing.T) {
	r := dedicatedNumber(t)
	alertURL, alerts := newMonitor(t)
	heartbeatURL, beats := newMonitor(t)
	bot, link := r.StartSetup()
	bot.Await(`the bot is running`)
	b := newBrowser(t)
	b.Do(chromedp.Navigate(link))
	b.keysIn(`a[href="/setup/alerts"]`, kb.Enter)
	b.keysIn("#alert_url", alertURL)
	b.keysIn("#heartbeat_url", "monitor.example.org"+kb.Enter)
	b.Shows("#heartbeat_url-notes", "must be an address")
	b.Screenshot("setup-alerts-refused")
	b.PastesOver("heartbeat_url", heartbeatURL)
	b.keysIn("#save-alerts", kb.Enter)
	b.Shows("#heartbeat_url-stored", "An address is stored")
	b.Screenshot("setup-alerts")
	equal(t, "the fields", b.Eval(`alert_url.value + heartbeat_url.value`), "")
	lacks(t, b.Source()+bot.Output(), "made-up-secret")

	eventually(t, "a heartbeat comes", func() bool { return len(beats) > 0 })
	r.Group.Remove(r.WhatsApp.Phone())
	eventually(t, "an alert comes", func() bool { return len(alerts) > 0 })

	b.Do(chromedp.EmulateViewport(390, 900))
	b.keysIn("#remove-alert_url", " ")
	b.keysIn("#save-alerts", kb.Enter)
	b.Until(`!document.querySelector("#alert_url-stored")`)
	b.Screenshot("setup-alerts-narrow")
	equal(t, "fits the screen", b.Eval("document.documentElement.scrollWidth <= innerWidth"), "true")
}
