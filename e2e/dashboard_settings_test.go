package e2e

import (
	"fmt"
	"os"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"beckon/internal/config"
)

// TypesOver replaces a field's text by keyboard.
func (b *browser) TypesOver(id, keys string) {
	b.t.Helper()
	b.Eval(fmt.Sprintf("(field => { field.focus(); field.select() })(document.getElementById(%q))", id))
	b.Do(chromedp.KeyEvent(keys))
}

// AwaitsRefresh waits for a refresh that has read everything after now.
func (b *browser) AwaitsRefresh() {
	b.t.Helper()
	const updated = "document.querySelector('#top .faint').textContent"
	for range 2 {
		b.Until(fmt.Sprintf("%s !== %q", updated, b.Eval(updated)))
	}
}

func TestSettingsAndThePersonaAreEditedWhileThePageRefreshes(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "dashboard.refresh", "1s")
	r.Start()
	b := r.OpenDashboard()
	b.Do(chromedp.EmulateViewport(360, 740), chromedp.Focus(`#sections a[href^="/settings"]`), chromedp.KeyEvent(kb.Enter))
	b.Shows("h2", "Settings for all groups")
	equal(t, "the title", b.Eval("document.title"), "Settings · Beckon")
	equal(t, "a phone scrolls sideways", b.Eval("document.documentElement.scrollWidth > innerWidth"), "false")
	b.Screenshot("settings-phone")

	// A form that no one has touched follows the file, and one with only a choice changed doesn't.
	set(r.install, "bot.daily_cap", 5)
	b.Until("document.getElementById('setting-daily_cap').value === '5'")
	b.Do(chromedp.Focus("#setting-polls"), chromedp.KeyEvent(kb.ArrowDown))
	set(r.install, "bot.daily_cap", 6)
	b.AwaitsRefresh()
	equal(t, "the value being edited", b.Eval("document.getElementById('was-daily_cap').value"), "5")

	b.TypesOver("setting-name", "בקי")
	b.TypesOver("setting-cooldown", "soon")
	b.TypesOver("setting-daily_cap", "9"+kb.Enter)
	b.Shows("#about-daily_cap", "changed meanwhile to “6”")
	scroll := b.Eval("scrollY")
	b.AwaitsRefresh()
	b.Shows("#about-cooldown", "Must be a length of time")
	equal(t, "the focus, the scroll position and the fields after a refresh",
		b.Eval("(f => [document.activeElement.id, scrollY, f.name.value, f.polls.value])(document.forms['settings-form'].elements)"),
		"setting-cooldown,"+scroll+",בקי,admins")
	b.Screenshot("settings-refused-phone")

	// Another form's answer leaves this one alone, and a form that is on its way isn't sent again.
	b.CountPosts()
	b.Eval("(button => [1, 2].map(() => button.form.requestSubmit(button)))(document.getElementById('switch-all'))")
	b.Shows("#top", "all off")
	equal(t, "posts and the page", b.Posts()+b.Eval("location.pathname"), "1/settings")
	b.TypesOver("setting-cooldown", "90s"+kb.Enter)
	b.Shows("#notice", "The settings are saved.")
	equal(t, "the saved wait", b.Eval("document.getElementById('setting-cooldown').value"), "1m30s")
	saved, err := config.Load(r.Home, nil)
	must(t, err)
	equal(t, "what was saved", fmt.Sprint(saved.Bot.Name, " ", saved.Bot.DailyCap, " ", saved.Bot.Polls), "בקי 9 admins")

	b.Do(chromedp.EmulateViewport(1280, 900), chromedp.Click(`a[href$="for=group"]`))
	b.Shows("h2", "Settings of")
	b.TypesOver("setting-hourly_cap", "3"+kb.Enter)
	b.Shows("#inherit-hourly_cap", "Go back to the value for all groups")
	b.Do(chromedp.Click("#inherit-hourly_cap input"))
	b.AwaitsRefresh()
	b.Screenshot("settings-desktop")
	b.Do(chromedp.Focus("#save-settings"), chromedp.KeyEvent(kb.Enter))
	b.Until("!document.getElementById('inherit-hourly_cap')")

	b.Do(chromedp.EmulateViewport(360, 740), chromedp.Click(`a[href^="/settings/persona"]`))
	b.Shows("h2", "Persona of")
	b.TypesOver("persona-text", "ענה בקצרה 24/7"+kb.Enter+"Be kind.")
	must(t, os.WriteFile(r.Home.Persona(), []byte("From the editor.\n"), 0o600))
	b.AwaitsRefresh()
	b.Do(chromedp.KeyEvent(kb.Tab + kb.Enter))
	b.Shows("#persona-in-file", "From the editor.")
	b.AwaitsRefresh()
	equal(t, "the notice beside a refusal", b.Eval("notice.textContent"), "")
	b.Screenshot("persona-phone")
	b.Do(chromedp.KeyEvent(kb.Tab + kb.Enter))
	b.Shows("#notice", "The persona is saved.")
	persona, err := os.ReadFile(r.Home.Persona())
	must(t, err)
	equal(t, "the persona", string(persona), "ענה בקצרה 24/7\nBe kind.\n")
}

func TestARefreshLeavesSelectedTextAndAChosenFile(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "dashboard.refresh", "1s")
	r.Start()
	r.ReplyTo(r.Dana.Says(r.Group, "@claude when do we meet?"))
	b := r.OpenDashboard()
	b.Shows("#lists-0", "when do we meet?")
	// The server knows nothing of this form, as if the row that it belongs to had been removed.
	b.Eval(`(() => {
		document.querySelector("main").insertAdjacentHTML("afterbegin", '<form><input id="chosen" type="file"></form>');
		const choice = new DataTransfer();
		choice.items.add(new File(["text"], "rules.txt"));
		chosen.files = choice.files;
		getSelection().selectAllChildren(document.querySelector("#lists-0 .said"));
	})()`)
	r.ReplyTo(r.Omer.Says(r.Group, "@claude and who brings the cake?"))
	b.AwaitsRefresh()
	contains(t, b.Eval("getSelection()"), "when do we meet?")
	equal(t, "the chosen file", b.Eval("chosen.files[0].name"), "rules.txt")
	b.Eval("getSelection().removeAllRanges()")
	b.Shows("#lists-0", "who brings the cake")
}
