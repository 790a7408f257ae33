package e2e

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"beckon/internal/modeltest"
)

func TestReadingTheHistoryOnAPhoneByKeyboard(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "dashboard.refresh", "1s")
	r.Start()
	for i := range 20 {
		r.Omer.Says(r.Group, fmt.Sprint("small talk ", i))
	}
	regretted := r.Omer.Says(r.Group, "words that I regret")
	r.Omer.Says(r.Group, "הכיור שוב דולף, מישהו מכיר בעל מקצוע?")
	r.Model.Script(modeltest.Reply{Text: "יוסי תיקן לכם את הדוד בחורף. המספר שלו אצל Omer."})
	r.ReplyTo(r.Dana.Says(r.Group, "@claude מי היה האינסטלטור שלנו?"))
	b := r.OpenDashboard()
	b.Do(chromedp.EmulateViewport(360, 740))
	b.Do(chromedp.Focus(`#sections a[href^="/history"]`), chromedp.KeyEvent(kb.Enter))
	b.Shows(".from-bot", "יוסי תיקן")

	b.Do(chromedp.Focus("#q"), chromedp.KeyEvent("אינסטלטור"+kb.Enter))
	b.Shows("#matches mark", "האינסטלטור")
	b.Screenshot("history-matches-phone")
	b.Do(chromedp.KeyEvent(kb.Tab + kb.Enter))
	b.Shows(".bubble[aria-current]:focus mark", "האינסטלטור")
	b.Shows(".bubble[aria-current] + .from-bot", "יוסי תיקן")
	equal(t, "the reply's direction", b.Eval("document.querySelector('.from-bot .said').dir"), "rtl")
	equal(t, "a phone scrolls sideways", b.Eval("document.documentElement.scrollWidth > innerWidth"), "false")
	b.Screenshot("history-phone")

	const targetTop = "Math.round(document.querySelector('.bubble[aria-current]').getBoundingClientRect().top)"
	top := b.Eval(targetTop)
	r.Omer.Says(r.Group, "thanks, I will call him")
	b.Shows("#history-messages", "I will call him")
	equal(t, "the message's place after a refresh", b.Eval(targetTop), top)
	r.Omer.Revokes(regretted)
	b.Until("!document.body.textContent.includes('words that I regret')")

	b.Do(chromedp.EmulateViewport(1280, 800), chromedp.Reload())
	b.Shows(".bubble[aria-current] mark", "האינסטלטור")
	b.Screenshot("history-desktop")
	b.Do(chromedp.Focus("#earlier"), chromedp.KeyEvent(kb.Enter))
	b.Shows("#history-messages", "small talk 0")
	b.Eval("history.go(-2)")
	b.Shows("#matches mark", "האינסטלטור")
	b.Screenshot("history-matches-desktop")
}

func TestSelectingTextDoesNotKeepAnErasedMessageOnThePage(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "dashboard.refresh", "1s")
	r.Start()
	r.Dana.Says(r.Group, "the first to copy")
	regretted := r.Omer.Says(r.Group, "words that I regret")
	r.Dana.Says(r.Group, "the last to copy")
	b := r.OpenDashboard()
	b.Do(chromedp.Click(`#sections a[href^="/history"]`))
	b.Shows("#history-messages", "the last to copy")
	b.Eval(`(texts => getSelection().setBaseAndExtent(texts[0], 0, texts.at(-1), 1))(
		[...document.querySelectorAll(".bubble .said")])`)
	r.Omer.Revokes(regretted)
	b.Until("!document.body.textContent.includes('words that I regret')")
	contains(t, b.Eval("getSelection()"), "the first to copy", "the last to copy")
}
