package e2e

import (
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"beckon/internal/config"
	"beckon/internal/modeltest"
)

func TestTheOwnerReadsAQuestionAndAsksOneOnAPhone(t *testing.T) {
	const fact = "הקוד של השער הוא 4471 והשומר עוזב בתשע בערב"
	r := ownNumber(t)
	r.useBackend(config.BackendAnthropic)
	set(r.install, "dashboard.refresh", "1s")
	r.Start()
	source := r.Dana.Says(r.Group, fact)
	search := modeltest.Reply{Calls: []modeltest.ToolCall{{Name: "search_history", Input: `{"queries":["קוד השער"]}`}}}
	r.Model.Script(search, modeltest.Reply{Text: "דנה כתבה: " + fact})
	r.ReplyTo(r.Dana.Says(r.Group, "@claude מה הקוד של השער?"))

	b := r.OpenDashboard()
	b.Do(chromedp.EmulateViewport(390, 1100))
	pressEnterOn := func(selector string) {
		b.Until("!!document.querySelector('" + selector + "')")
		b.Eval("document.querySelector('" + selector + "').focus()")
		b.Do(chromedp.KeyEvent(kb.Enter))
	}
	fitsAndIsPictured := func(name string) {
		equal(t, name+" fits", b.Eval("document.documentElement.scrollWidth <= innerWidth"), "true")
		b.Screenshot(name + "-phone")
		b.Do(chromedp.EmulateViewport(1280, 800))
		b.Screenshot(name + "-desktop")
		b.Do(chromedp.EmulateViewport(390, 1100))
	}
	pressEnterOn(`#sections a[href^="/questions"]`)
	b.Shows("#question-list .bot-reply[dir=rtl]", "דנה כתבה")
	fitsAndIsPictured("questions")
	pressEnterOn("#question-list a")
	b.Shows("#sources", fact)
	b.Shows("#tool-uses", "קוד השער")
	b.Shows("#cost", "Requests2")
	fitsAndIsPictured("question")

	pressEnterOn("#question-heading a")
	pressEnterOn("#to-ask")
	b.Shows("#ask-form", "Your question")
	r.Model.Script(search, modeltest.Reply{Text: "השומר עוזב בתשע. " + fact})
	b.Eval("document.getElementById('ask-question').focus()")
	b.Do(chromedp.KeyEvent("מתי השומר הולך?"), chromedp.KeyEvent(kb.Tab), chromedp.KeyEvent(kb.Enter))
	b.Shows("#unsent-answer", "השומר עוזב בתשע.")
	b.Eval("window.updated = document.querySelector('#top .faint').textContent")
	b.Until("document.querySelector('#top .faint').textContent !== updated")
	b.Shows("#unsent-answer", "search_history")
	lacks(t, b.Eval("decodeURIComponent(location.href)"), "השומר")
	fitsAndIsPictured("ask")
	r.Dana.Revokes(source)
	b.Shows("#unsent-answer", "The answer was removed")
	lacks(t, b.Eval("document.querySelector('main').textContent"), "4471")
	r.ExpectSilence()
}
