package e2e

import (
	"net/http"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/watest"
)

// withChoir lists a second group, and has an open page refresh every second.
func (r *room) withChoir() *watest.Group {
	choir := r.WhatsApp.NewGroup("Choir", watest.Members(r.Dana, r.Omer))
	r.List(choir)
	set(r.install, "dashboard.refresh", "1s")
	return choir
}

func TestPressingTwiceDoesWhatPressingOnceDoes(t *testing.T) {
	r := ownNumber(t).Start()
	for _, member := range []*watest.Member{r.Dana, r.Omer} {
		r.ReplyTo(r.Owner.Mentions(r.Group, r.Group.Address(member), "!mute"))
	}
	b := r.OpenDashboard()
	b.CountPosts()
	// The page's clock is the test's, so that the time between two presses doesn't depend on the computer.
	b.Eval("window.now = 0, performance.now = () => window.now")

	// The second click comes long after the page has shown the result of the first.
	for _, step := range []struct{ button, state, posts string }{
		{"Switch off", "switched off", "1"},
		{"Switch on", "switched on", "2"},
		{"Switch all off", "switched off", "3"},
		{"Switch all on", "switched on", "4"},
	} {
		click := b.ClickAt(step.button)
		b.Do(click)
		b.Shows("#heading-0", step.state)
		b.Eval("now += 60000")
		b.Do(click)
		equal(t, "forms sent after two clicks on "+step.button, b.Posts(), step.posts)
	}

	b.Do(chromedp.Focus("#switch"), chromedp.KeyEvent(kb.Enter))
	b.Shows("#heading-0", "switched off")
	b.Eval("now += 400")
	b.Do(chromedp.KeyEvent(kb.Enter))
	equal(t, "forms sent after Enter twice", b.Posts(), "5")
	b.Eval("now += 2000")
	b.Eval(`document.activeElement.dispatchEvent(
		new KeyboardEvent("keydown", {key: "Enter", repeat: true, bubbles: true})),
		document.activeElement.click()`)
	equal(t, "forms sent while Enter is held", b.Posts(), "5")
	equal(t, "off", r.Status().Groups[0].Off, true)
	b.Eval("now += 2000")
	b.Do(chromedp.KeyEvent(kb.Enter))
	b.Shows("#heading-0", "switched on")

	// The next member's button moves to where the first one's was, if the page doesn't scroll as it shrinks.
	b.Eval("document.body.style.minHeight = '5000px'")
	click := b.ClickAt("Unmute")
	b.Do(click)
	b.Shows("#notice", "unmuted")
	b.Eval("now += 1500")
	b.Do(click)
	equal(t, "forms sent after two clicks on Unmute", b.Posts(), "7")
	equal(t, "muted members", len(r.Status().Groups[0].Muted), 1)
}

func TestEveryViewTellsWhichGroupsAreOff(t *testing.T) {
	r := ownNumber(t)
	choir := r.withChoir()
	r.Start()
	_, site, _ := r.DashboardLink()
	b := r.OpenDashboard()
	b.Do(b.ClickAt("Switch all off"))
	b.Shows("#health", "Bot off")
	contains(t, visit(t, site+"/healthz", http.StatusOK), `"bot":{"ok":true,"state":"off"}`)

	b.Do(b.ClickAt("Switch on"))
	b.Shows("#heading-0", "switched on")
	r.ExpectSilence()
	contains(t, visit(t, site+"/healthz", http.StatusOK), `"bot":{"ok":true,"state":"running"}`)
	contains(t, visit(t, site+"/metrics", http.StatusOK), `beckon_groups{state="on"} 1`, `beckon_groups{state="off"} 1`)
	lacks(t, r.Run("status"), "switched off")
	contains(t, r.CommandsDirectly("!status"), "Book club: on", "Choir: off")
	contains(t, b.Eval("health.textContent + tabs.textContent"), "Bot running", "on in 1 of 2 groups", "Choir off")
	contains(t, b.Buttons(), "Switch all off", "Switch all on")
	b.Screenshot("partly-off")
	b.Do(b.ClickAt("Switch all off"))
	b.Shows("#heading-0", "switched off")

	r.Run("off", "--group", "Choir")
	b.Do(b.ClickAt("Switch all on"))
	b.Shows("#heading-0", "switched on")
	r.Dana.Says(choir, "@claude hello?")
	r.Decides(chat.SwitchedOff)
	b.Shows("#health", "on in 1 of 2 groups")
}

func TestSwitchingAllOnLeavesAGroupThatWasSwitchedOffByName(t *testing.T) {
	r := ownNumber(t)
	choir := r.withChoir()
	r.Start()
	r.Run("off", "--group", "Choir")
	r.Run("off")
	said := r.Run("on")
	contains(t, said, "Choir stays off", "beckon on --group "+choir.JID().String())
	lacks(t, said, "on in every group.")
	r.CommandsDirectly("!off")
	said = r.CommandsDirectly("!on")
	contains(t, said, "Choir", "!on Choir")
	lacks(t, said, "in every group.")
	groups := r.Status().Groups
	equal(t, "off in Book club and Choir", [2]bool{groups[0].Off, groups[1].Off}, [2]bool{false, true})

	contains(t, r.CommandsDirectly("!on Choir"), "on in Choir")
	contains(t, r.Run("on"), "on in every group.")
}

func TestAPageWhoseGroupLeavesTheSettingsSaysSo(t *testing.T) {
	r := ownNumber(t)
	choir := r.withChoir()
	r.Start()
	r.ReplyTo(r.Dana.Says(choir, "@claude when do we sing?"))
	b := r.OpenDashboard()

	// Book club has no history to fall back on.
	must(t, config.RemoveGroup(r.Home, config.Group{Name: "Book club", Address: chat.Address(r.Group.JID().String())}))
	b.Shows("#groups", "isn't listed")
	equal(t, "buttons", b.Buttons(), "Switch all off")
	b.Screenshot("group-gone")

	b.Do(chromedp.Click("#tabs a"))
	b.Shows("#groups", "when do we sing?")
	r.Run("groups", "remove", "Choir")
	b.Shows("#groups", "isn't listed")
	equal(t, "buttons", b.Buttons(), "Switch all off,Search")
	b.Screenshot("group-unlisted")
}
