package e2e

import (
	"os"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"beckon/internal/modeltest"
	"beckon/internal/watest"
)

func TestANewFolderBecomesAnAnsweringBotInTheBrowser(t *testing.T) {
	in := newInstall(t)
	dana, omer := in.WhatsApp.NewMember("Dana", "15550100002"), in.WhatsApp.NewMember("Omer", "15550100003")
	club := in.WhatsApp.NewGroup("Monarch watchers", watest.Members(dana, omer), watest.VisibleNumbers())
	later := in.WhatsApp.NewGroup("ועד הבית", watest.Members(dana), watest.WithoutAccount())
	b := newBrowser(t)
	began := time.Now()

	setup, link := in.StartSetup()
	b.Do(chromedp.EmulateViewport(390, 844), chromedp.Navigate(link))
	b.keysIn("input[value=assistant]", kb.ArrowDown+kb.Tab+"Monarch"+kb.Enter)
	b.Shows("#link-by-qr", "Show the QR code")
	b.Do(b.ClickAt("Show the QR code"))
	in.WhatsApp.ScanQR(b.ScanQR())
	in.WhatsApp.SyncHistoryAsMedia(
		watest.History(club, justNow(dana, "the plumber is Yossi")),
		watest.History(later, justNow(dana, "the gate's code is 4711")),
	).WaitConfirmed()

	b.Shows("#group-choices", "Monarch watchers")
	b.keysIn("#group-choices input", " "+kb.Enter)
	b.Shows("#member-choices", "+15550100003")
	// The history must wait for a group that is joined, and ticked, after another was.
	later.Add(in.WhatsApp.Phone())
	b.keysIn(`#steps a[href="/setup/groups"]`, kb.Enter)
	b.Shows("#group-choices", "ועד הבית")
	b.keysIn("#group-choices input", " "+kb.Enter)
	b.Until(`document.querySelectorAll("#listed-groups li").length === 2 || location.pathname === "/setup/owner"`)

	equal(t, "exit status", setup.signal(os.Interrupt), 0)
	in.WhatsApp.WaitOffline()
	setup, link = in.StartSetup()
	b.Do(chromedp.Navigate(link))
	b.keysIn("#member-15550100003 input", " "+kb.Enter)
	b.Shows("#model-heading", "Choose a model")

	dana.Says(club, "@Monarch who is the plumber?").WaitConfirmed()
	equal(t, "the bot's state", in.Status().Health().Bot.State, "setting_up")
	equal(t, "model calls before a model is chosen", len(in.Model.Requests()), 0)
	in.Model.Script(modeltest.Reply{Text: "Hello!"}, modeltest.Reply{Text: "Yossi."})
	b.keysIn("#backend-anthropic", kb.Enter)
	b.Until(`document.querySelector("#backend-anthropic").ariaCurrent === "true"`)
	b.Do(b.ClickAt("Try it and save"))
	b.Shows("#model-result", "Hello!")
	equal(t, "reply", club.Next().Text, "Yossi.")
	t.Logf("from a new folder to the first answer: %s", time.Since(began).Round(100*time.Millisecond))

	setup.Await(`history taken in.* count=2\s`)
	b.keysIn("#leave-setup", kb.Enter)
	b.Shows("#health", "Bot running")
	in.WhatsApp.Unlink()
	equal(t, "exit status after a logout", setup.Wait(), 0)
	setup.Await(`"beckon setup"`)
}
