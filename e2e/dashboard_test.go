package e2e

import (
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"beckon/internal/chat"
	"beckon/internal/modeltest"
)

// DashboardLink returns the link that signs in, and its two halves.
func (in *install) DashboardLink() (link, site, token string) {
	link = strings.TrimSpace(in.Run("dashboard", "--url"))
	site, token, _ = strings.Cut(link, "/?token=")
	return link, site, token
}

func (in *install) OpenDashboard() *browser {
	link, _, _ := in.DashboardLink()
	b := newBrowser(in.t)
	b.Do(chromedp.Navigate(link))
	return b
}

// visit gets a page as a new visitor would, and checks its status.
func visit(t testing.TB, address string, status int) string {
	t.Helper()
	response, err := (&http.Client{Timeout: patience}).Get(address)
	must(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	must(t, err)
	equal(t, "status of "+response.Request.URL.Path, response.StatusCode, status)
	return string(body)
}

func TestTheDashboardInABrowser(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "dashboard.refresh", "1s")
	r.Start()
	const markup = `<img src=x onerror="document.title='run'">`
	r.Omer.Says(r.Group, "the lighthouse key is under the mat "+markup)
	r.ReplyTo(r.Dana.Says(r.Group, "@claude מתי נפגשים השבוע?"))
	b := r.OpenDashboard()
	equal(t, "the address and the cookies that a script sees", b.Eval("location.search + document.cookie"), "")
	equal(t, "the style's background", b.Eval("getComputedStyle(document.body).backgroundColor"), "rgb(23, 18, 15)")
	equal(t, "a Hebrew question's direction", b.Eval("getComputedStyle(document.querySelector('.said')).direction"), "rtl")

	// Unlike a keyboard, chromedp types the shortcut's character too.
	b.Do(chromedp.KeyEvent("/" + kb.Backspace + "lighthouse" + kb.Enter))
	b.Shows("#results", "under the mat "+markup)
	equal(t, "images", b.Eval("document.images.length"), "0")

	b.Do(chromedp.Click("#charts-0 summary"), chromedp.Focus("#q"), chromedp.KeyEvent(kb.End+" half typed"))
	b.Eval("scrollTo(0, 300)")
	r.ReplyTo(r.Omer.Says(r.Group, "@claude and who brings the cake?"))
	b.Shows("#lists-0", "who brings the cake")
	equal(t, "scroll, focus, typed text and the open table after a refresh",
		b.Eval("[scrollY, document.activeElement.id, q.value, document.querySelector('.days').open]"), "300,q,lighthouse half typed,true")
	contains(t, b.Eval("results.textContent"), "under the mat")

	b.Do(chromedp.Focus("#switch"), chromedp.KeyEvent(kb.Enter))
	b.Shows("#heading-0", "switched off")
	r.Dana.Says(r.Group, "@claude hello?")
	r.Decides(chat.SwitchedOff)
	b.Shows("#lists-0", "the bot was off")
	b.Do(b.ClickAt("Switch on"))
	b.Shows("#heading-0", "switched on")
	r.ExpectSilence()

	b.Do(chromedp.EmulateViewport(360, 740))
	equal(t, "a phone scrolls sideways", b.Eval("document.documentElement.scrollWidth > innerWidth"), "false")
	b.Screenshot("phone")
}

func TestHealthFollowsTheModelAndTheLogHoldsNoToken(t *testing.T) {
	r := ownNumber(t).Start()
	link, site, token := r.DashboardLink()
	contains(t, visit(t, site+"/healthz", http.StatusOK), `"connected"`, `"untried"`)
	r.Model.Script(modeltest.Reply{Status: http.StatusUnauthorized})
	r.ReplyTo(r.Dana.Says(r.Group, "@claude hello?"))
	contains(t, visit(t, site+"/healthz", http.StatusServiceUnavailable), `"model":{"ok":false,"state":"auth"}`)
	contains(t, visit(t, link, http.StatusOK), "Model: failing", "the model failed")
	r.ReplyTo(r.Dana.Says(r.Group, "@claude and now?"))
	r.Bot.Await(`msg=sent kind=answer`)
	visit(t, site+"/healthz", http.StatusOK)
	contains(t, visit(t, site+"/metrics", http.StatusOK), `beckon_group_answers_today{group="1"} 1`, `beckon_group_failures_today{group="1"} 1`)
	contains(t, r.Run("dashboard"), link)
	r.Stop()
	lacks(t, r.Bot.Output(), token)
	equal(t, "files with the token", r.FilesHolding(token), "dashboard.token")
}

func TestTheDashboardAloneTellsThatTheBotIsDown(t *testing.T) {
	r := ownNumber(t).Start()
	r.Kill()
	contains(t, r.Refuses("dashboard", "--url"), "nothing serves the dashboard")
	alone := r.Spawn("dashboard")
	alone.Await("Serving the dashboard")
	link, site, token := r.DashboardLink()
	contains(t, visit(t, link, http.StatusOK), "Bot: stopped", "beckon start", "WhatsApp <b>stopped")
	contains(t, visit(t, site+"/healthz", http.StatusServiceUnavailable), `"link":{"ok":false,"state":"stopped"}`)
	r.Start()
	visit(t, site+"/healthz", http.StatusOK)
	equal(t, "exit status", alone.Stop(), 0)
	lacks(t, alone.Output(), token)
}

func TestATakenPortOnlyDelaysTheDashboard(t *testing.T) {
	r := ownNumber(t)
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	r.Env = append(r.Env, "BECKON_DASHBOARD_LISTEN="+taken.Addr().String())
	r.Start().ExpectSilence()
	contains(t, r.Bot.Output(), "change dashboard.listen")
	// A link would hand the token to the program that has the port.
	lacks(t, r.Refuses("dashboard", "--url"), "token=")
	must(t, taken.Close())
	visit(t, "http://"+r.Bot.Await(`for=dashboard address=(\S+)\s`)+"/healthz", http.StatusOK)
}

func TestASavedDashboardNeedsNoServer(t *testing.T) {
	r := ownNumber(t).Start()
	r.ReplyTo(r.Dana.Says(r.Group, "@claude when do we meet?"))
	_, _, token := r.DashboardLink()
	r.Stop()
	path := filepath.Join(t.TempDir(), "page.html")
	must(t, os.WriteFile(path, nil, 0o644))
	r.Run("dashboard", "--out", path)
	info, err := os.Stat(path)
	must(t, err)
	equal(t, "mode", info.Mode().Perm(), 0o600)
	page, err := os.ReadFile(path)
	must(t, err)
	lacks(t, string(page), token, "<form", "<button", "<script", "src=", `href="/`)
	contains(t, r.Refuses("dashboard", "--out", r.Home.Database()), "put it elsewhere")

	b := newBrowser(t)
	b.Do(chromedp.Navigate("file://" + path))
	contains(t, b.Eval("document.body.innerText"), "Book club", "when do we meet?")
	equal(t, "the style's background", b.Eval("getComputedStyle(document.body).backgroundColor"), "rgb(23, 18, 15)")
}
