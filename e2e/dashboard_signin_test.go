package e2e

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"beckon/internal/watest"
)

func TestASignedOutTabIsEmptied(t *testing.T) {
	t.Parallel()
	for _, refresh := range []string{"1s", "0s"} {
		t.Run("refresh "+refresh, func(t *testing.T) {
			r := ownNumber(t)
			set(r.install, "dashboard.refresh", refresh)
			r.Start()
			r.ReplyTo(r.Dana.Says(r.Group, "@claude where is the lighthouse?"))
			b := r.OpenDashboard()
			contains(t, b.Source(), "lighthouse")
			must(t, os.Remove(r.Home.DashboardToken()))
			b.Shows("#page", "beckon dashboard --url")
			lacks(t, b.Source(), "lighthouse", "Dana", "Book club", r.Group.JID().User)
			b.Screenshot("signed-out")

			link, _, _ := r.DashboardLink()
			b.Do(chromedp.Navigate(link))
			b.Shows("#page", "lighthouse")
		})
	}
}

func TestAnotherServerOnTheHostGetsNothingThatSignsIn(t *testing.T) {
	r := ownNumber(t).Start()
	received := make(chan http.Header, 16)
	neighbour := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		received <- request.Header
		fmt.Fprint(w, `<!doctype html><link rel="icon" href="data:,"><p id="neighbour">Another program</p>`)
	}))
	defer neighbour.Close()
	link, site, token := r.DashboardLink()

	// An earlier Beckon left the token in a cookie.
	b := newBrowser(t)
	b.Do(chromedp.Navigate(site + "/healthz"))
	b.Eval(fmt.Sprintf("document.cookie = 'beckon-01234567=%s; path=/'", token))
	b.Do(chromedp.Navigate(link))
	b.Shows("#page", "Book club")
	b.Eval(fmt.Sprintf("setTimeout(() => location.assign(%q))", neighbour.URL))
	headers := <-received
	lacks(t, fmt.Sprint(headers), token, "Cookie", "Referer")

	replay, err := http.NewRequestWithContext(t.Context(), http.MethodGet, site, nil)
	must(t, err)
	replay.Header = headers.Clone()
	replay.Header.Set("Origin", site)
	replay.Header.Set("Sec-Fetch-Site", "same-origin")
	response, err := http.DefaultClient.Do(replay)
	must(t, err)
	defer response.Body.Close()
	equal(t, "status of the replay", response.StatusCode, http.StatusUnauthorized)

	b.Do(chromedp.Navigate(neighbour.URL))
	equal(t, "what its script finds",
		b.Eval("[document.cookie, localStorage.length, sessionStorage.length, window.name]"), ",0,0,")
	b.Do(chromedp.Navigate(site))
	b.Shows("#page", "Book club")
}

func TestAddressesAndBackWorkOnceSignedIn(t *testing.T) {
	r := ownNumber(t)
	choir := r.withChoir()
	r.Start()
	r.Omer.Says(choir, "the rehearsal is in the crypt")
	r.ReplyTo(r.Dana.Says(choir, "@claude when do we sing?"))
	b := r.OpenDashboard()
	b.Do(chromedp.Click("#tabs a:last-child"))
	b.Shows("h2", "Choir")
	b.Do(chromedp.Focus("#q"), chromedp.KeyEvent("rehearsal"+kb.Enter))
	b.Shows("#results", "in the crypt")

	b.Do(chromedp.Reload())
	b.Shows("#results", "in the crypt")
	b.Do(b.ClickAt("Switch off"))
	b.Shows("#heading-1", "switched off")
	contains(t, b.Eval("results.textContent"), "in the crypt")

	b.Eval("history.back()")
	b.Until("!document.body.innerText.includes('in the crypt')")
	equal(t, "the group and the search field", b.Eval("[document.querySelector('h2').textContent, q.value]"), "Choir,")
	b.Eval("history.back()")
	b.Shows("h2", "Book club")
	equal(t, "the first address", b.Eval("location.search"), "")
}

func TestARefreshDropsErasedSearchResults(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "dashboard.refresh", "1s")
	r.Start()
	deleted := r.Omer.Says(r.Group, "the door code is 4711-alpha")
	edited := r.Dana.Says(r.Group, "the door key is under the mat")
	r.Dana.Says(r.Group, "the door is green")
	r.ExpectSilence()
	b := r.OpenDashboard()
	b.Do(chromedp.Focus("#q"), chromedp.KeyEvent("door"+kb.Enter))
	b.Shows("#results", "4711-alpha")
	contains(t, b.Eval("results.textContent"), "under the mat")

	r.Omer.Revokes(deleted)
	r.Dana.Edits(edited, "the door key is with me", watest.EditWrapped)
	b.Shows("#results", "with me")
	lacks(t, b.Source(), "4711-alpha", "under the mat")
	contains(t, b.Eval("results.textContent"), "the door is green")
}
