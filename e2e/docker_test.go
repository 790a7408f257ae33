package e2e

import (
	"net/http"
	"os"
	"slices"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"beckon/internal/chat"
	"beckon/internal/modeltest"
	"beckon/internal/storetest"
	"beckon/internal/watest"
)

func TestTheImagesCommandsLeadFromAnEmptyVolumeThroughALogout(t *testing.T) {
	c := newContainer(t)
	dana := c.WhatsApp.NewMember("Dana", "15550100002")
	omer := c.WhatsApp.NewMember("Omer", "15550100003")
	club := c.WhatsApp.NewGroup("Club", watest.Members(dana, omer))
	b := newBrowser(t)
	c.Up()
	c.Log.Await(`waiting for the set-up`)
	isHealthy, health := c.CheckHealth()
	equal(t, "healthy before the set-up", isHealthy, false)
	contains(t, health, "setting_up")

	b.Do(chromedp.Navigate(c.SetupLink()))
	b.keysIn("input[value=assistant]", kb.Tab+"Claude"+kb.Enter)
	b.Shows("#link-by-qr", "Show the QR code")
	b.Do(b.ClickAt("Show the QR code"))
	c.WhatsApp.ScanQR(b.ScanQR())
	b.Shows("#group-choices", "Club")
	b.keysIn("#group-choices input", " "+kb.Enter)
	b.Until(`location.pathname !== "/setup/groups"`)
	lacks(t, c.Log.Output(), "/setup#", "token=")

	c.Log.Kill()
	c.WhatsApp.WaitOffline()
	c.Up()
	c.Log.Await(`waiting for the set-up`)
	dana.Says(club, "@claude when do we meet?").WaitConfirmed()
	b.Do(chromedp.Navigate(c.SetupLink()))
	b.Shows("#model-heading", "Choose a model")
	equal(t, "model calls before a model is chosen", len(c.Model.Requests()), 0)
	c.Model.Script(modeltest.Reply{Text: "Hello!"}, modeltest.Reply{Text: "At eight."}, modeltest.Reply{Text: "At Omer's."})
	b.keysIn("#backend-anthropic", kb.Enter)
	b.Until(`document.querySelector("#backend-anthropic").ariaCurrent === "true"`)
	b.Do(b.ClickAt("Try it and save"))
	contains(t, club.Next().Text, "At eight.")
	c.Log.Await(`msg=sent`)
	if isHealthy, health := c.CheckHealth(); !isHealthy {
		t.Errorf("unhealthy after the set-up: %s", health)
	}

	c.WhatsApp.Unlink()
	c.awaitDashboard()
	c.Log.Await(`waiting for the set-up`)
	isHealthy, health = c.CheckHealth()
	equal(t, "healthy after a logout", isHealthy, false)
	contains(t, health, "logged_out")
	b.Do(chromedp.Navigate(c.SetupLink()))
	b.Shows("#link-by-qr", "Show the QR code")
	b.Do(b.ClickAt("Show the QR code"))
	c.WhatsApp.ScanQR(b.ScanQR())
	c.Log.Await(`msg=started`)
	omer.Says(club, "@claude and where?")
	contains(t, club.Next().Text, "At Omer's.")
	equal(t, "exit status", c.Log.Stop(), 0)
	lacks(t, c.Log.Output(), "/setup#", "token=")
}

func TestAnUnattendedBotThatWasReplacedStaysUpAndDoesNotConnectAgain(t *testing.T) {
	// A node on PostgreSQL takes a replaced connection back.
	storetest.SQLiteOnly(t)
	r := ownNumber(t)
	r.Bot = r.Spawn("start", "--unattended")
	r.Bot.Await(`state=connected`)
	logins := len(r.WhatsApp.Logins())
	r.WhatsApp.Replace()
	r.Bot.Await(`only the dashboard is served`)
	status := r.Status()
	equal(t, "running", status.Running, false)
	equal(t, "the link", status.Link.State, chat.LinkReplaced)
	contains(t, r.Run("dashboard"), "token=")
	equal(t, "logins", len(r.WhatsApp.Logins()), logins)
	equal(t, "exit status", r.Bot.Stop(), 0)
}

func TestAnUnattendedBotThatIsSetUpStartsWhileWhatsAppIsUnreachable(t *testing.T) {
	r := ownNumber(t)
	contains(t, r.Refuses("start", "--unattended", "--role", "work"), "needs every role")
	r.WhatsApp.RefuseUpgrades(slices.Repeat([]int{http.StatusServiceUnavailable}, 100)...)
	r.Bot = r.Spawn("start", "--unattended")
	r.Bot.Await(`msg=started`)
	lacks(t, r.Bot.Output(), "waiting for the set-up")
}

func TestAnUnattendedBotWaitsToBeLinkedIfItsKeysAreGone(t *testing.T) {
	storetest.SQLiteOnly(t)
	r := ownNumber(t)
	must(t, os.Remove(r.Home.WhatsApp()))
	r.Bot = r.Spawn("start", "--unattended")
	r.Bot.Await(`waiting for the set-up`)
	equal(t, "exit status", r.Bot.Stop(), 0)
}

func TestASecondUnattendedNodeStandsBy(t *testing.T) {
	r := clustered(t, storetest.Postgres(t))
	first := r.Spawn("start", "--unattended")
	first.Await(`state=connected`)
	second := r.Spawn("start", "--unattended")
	second.Await(`node started`)
	equal(t, "exit status", first.Stop(), 0)
	second.Await(`state=connected`)
}
