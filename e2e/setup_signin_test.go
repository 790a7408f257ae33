package e2e

import (
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// newSetupLink runs "beckon setup" beside a running bot.
func (in *install) newSetupLink() string {
	return regexp.MustCompile(setupLinkPattern).FindStringSubmatch(in.Run("setup"))[1]
}

// awaitPromise runs an expression of the page's script, and waits until its promise is fulfilled.
func (b *browser) awaitPromise(expression string) {
	b.t.Helper()
	b.Eval("(window.isFulfilled = false, " + expression + ".then(() => { window.isFulfilled = true; }))")
	b.Until("isFulfilled")
}

// idleForAnHour ages the set-up's sessions, once the page has told Beckon of the last key that was pressed.
func (b *browser) idleForAnHour(in *install) {
	b.t.Helper()
	b.awaitPromise("checkSession()")
	sessions, err := filepath.Glob(filepath.Join(in.Home.SetupSignIns(), "*"))
	must(b.t, err)
	for _, session := range sessions {
		must(b.t, os.Chtimes(session, time.Time{}, time.Now().Add(-time.Hour)))
	}
}

// newTab opens another tab of the same browser, in front of this one.
func (b *browser) newTab() (tab *browser, closeTab func()) {
	ctx, closeTab := chromedp.NewContext(b.tab)
	must(b.t, chromedp.Do(ctx))
	return &browser{b.t, ctx}, closeTab
}

func TestTheSetUpsSignInTimesOutWithoutLosingWhatWasTyped(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "dashboard.refresh", "1s")
	r.Start()
	link := r.newSetupLink()
	b := newBrowser(t)
	b.Do(chromedp.EmulateViewport(375, 900), chromedp.Navigate(link))
	b.Shows("#steps", "Facts")
	equal(t, "the address's fragment", b.Eval("location.hash"), "")
	b.Do(chromedp.Focus(`#steps a[href="/setup/facts"]`), chromedp.KeyEvent(kb.Enter))
	b.Until(`document.getElementById("note-title") !== null`)
	b.Do(chromedp.Focus("#note-title"), chromedp.KeyEvent("מגרש"+kb.Tab+"ליד האגם"))

	b.idleForAnHour(r.install)
	b.Shows("#health", "timed out")
	b.Do(chromedp.KeyEvent(kb.Tab + kb.Enter))
	b.Until(`!document.getElementById("note-form").ariaBusy`)
	b.Screenshot("setup-timed-out")
	lacks(t, r.Run("notes"), "ליד האגם")

	other, closeOther := b.newTab()
	other.Do(chromedp.EmulateViewport(375, 900), chromedp.Navigate(link))
	other.Shows("#page", "already used")
	other.Screenshot("setup-link-used")
	other.Eval("location.assign(" + strconv.Quote(r.newSetupLink()) + ")")
	other.Shows("#steps", "Facts")
	closeOther()
	b.Until(`!document.getElementById("health").textContent.includes("timed out")`)
	b.Do(chromedp.Focus("#note-form button"), chromedp.KeyEvent(kb.Enter))
	b.Shows("#facts", "ליד האגם")

	b.Do(chromedp.Focus(`#steps a[href="/setup/try"]`), chromedp.KeyEvent(kb.Enter))
	b.Shows("#stay-signed-in", "30 days")
	b.Do(chromedp.Focus("#stay-signed-in button"), chromedp.KeyEvent(kb.Enter))
	b.Shows("#notice", "signed in for 30 days")
	b.opensByKeyboard("/setup", "#steps")
	b.idleForAnHour(r.install)
	b.Shows("#setup-locked", "beckon setup")
	b.fitsPhoneAndDesktop("setup-locked")
	b.opensByKeyboard("/history", "#q")
}

func TestAPagesOwnRefreshesDoNotExtendTheSetUp(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "dashboard.refresh", "1s")
	r.Start()
	b := newBrowser(t)
	b.Do(chromedp.Navigate(r.newSetupLink()))
	b.Shows("#steps", "Facts")
	sessions, err := filepath.Glob(filepath.Join(r.Home.SetupSignIns(), "*"))
	must(t, err)
	lastActivity := func() time.Time {
		info, err := os.Stat(sessions[0])
		must(t, err)
		return info.ModTime()
	}
	opened := lastActivity()
	b.awaitPromise("refresh().then(checkSession)")
	equal(t, "the last activity after a refresh", lastActivity(), opened)

	b.Do(chromedp.KeyEvent(kb.Tab))
	b.awaitPromise("checkSession()")
	eventually(t, "a key counts as activity", func() bool { return lastActivity().After(opened) })

	must(t, os.Remove(r.Home.DashboardToken()))
	b.Shows("#page", "beckon setup")
	lacks(t, b.Source(), `id="steps"`)
}
