package e2e

import (
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"beckon/internal/watest"
)

func TestAShorterRetentionIsAgreedToOnAPhone(t *testing.T) {
	in := newInstall(t)
	dana := in.WhatsApp.NewMember("Dana", "15550100002")
	club := in.WhatsApp.NewGroup("חוג הספר", watest.Members(dana))
	in.Run("init")
	in.Login()
	in.Run("groups", "add", "חוג הספר")
	set(in, "dashboard.refresh", "1s")
	setup, link := in.StartSetup()
	setup.Await(`the bot is running`)
	dana.Says(club, "הקוד הישן הוא 4471", watest.At(time.Now().Add(-72*time.Hour)))
	dana.Says(club, "@claude מתי נפגשים?")
	club.Next()

	b := newBrowser(t)
	b.Do(chromedp.EmulateViewport(390, 1900), chromedp.Navigate(strings.Replace(link, "/setup#", "/setup/privacy#", 1)))
	pressEnterOn := func(selector string) {
		b.Until("!!document.querySelector('" + selector + "')")
		b.Do(chromedp.Focus(selector), chromedp.KeyEvent(kb.Enter))
	}
	b.Shows("#meaning-form", "Search by meaning")
	b.TypesOver("setting-embeddings.url", "localhost"+kb.Enter)
	b.Shows("#meaning-form .error", "Must be an http or https address")
	equal(t, "a phone scrolls sideways", b.Eval("document.documentElement.scrollWidth > innerWidth"), "false")
	b.Screenshot("privacy-phone")

	pressEnterOn(`#privacy-groups a[href$="for=group"]`)
	b.Shows("h2", "חוג הספר")
	b.Do(chromedp.Focus("#setting-retention"), chromedp.KeyEvent(kb.End))
	pressEnterOn("#save-settings")
	b.Shows("#about-retention", "1 message would be erased now")
	equal(t, "the focus", b.Eval("document.activeElement.id"), "setting-retention")
	b.Do(chromedp.EmulateViewport(1280, 900))
	b.Screenshot("privacy-desktop")
	b.Do(chromedp.KeyEvent(kb.Tab+" "), chromedp.KeyEvent(kb.Enter))
	b.Shows("#notice", "The settings are saved.")

	pressEnterOn("#leave-setup")
	pressEnterOn(`#sections a[href^="/history"]`)
	b.Shows("main", "מתי נפגשים")
	b.Until("!document.querySelector('main').textContent.includes('4471')")
}
