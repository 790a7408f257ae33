package e2e

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"beckon/internal/programtest"
)

// browser is a tab in a Chromium of its own, which can reach nothing but loopback.
type browser struct {
	t   testing.TB
	tab context.Context
}

// findChromium prefers the headless shell. It has the same engine as the whole browser, and costs half as much.
func findChromium(t testing.TB) string {
	shell, err := exec.LookPath("chromium-headless-shell")
	if err != nil {
		return programtest.Find(t, "chromium", "install Debian's chromium-headless-shell or chromium package")
	}
	return shell
}

func newBrowser(t testing.TB) *browser {
	chromium := findChromium(t)
	// chromedp passes --no-sandbox by itself, and only as root.
	ctx, stop := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(chromium), chromedp.DisableGPU, chromedp.StartTimeout(patience),
		// No page uses WebGL, so a process that imitates a graphics card would only cost time.
		chromedp.Flag("in-process-gpu", true), chromedp.Flag("disable-software-rasterizer", true),
		chromedp.NoInheritEnv, chromedp.Env("HOME="+t.TempDir(), "PATH=/usr/bin:/bin", "LANG=C.UTF-8"),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	t.Cleanup(stop)
	tab, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	// The first action starts the browser, which would end with that action's deadline.
	must(t, chromedp.Do(tab, chromedp.EmulateViewport(1280, 700)))
	return &browser{t, tab}
}

func (b *browser) Do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.tab, patience)
	defer cancel()
	must(b.t, chromedp.Do(ctx, steps...))
}

// Eval gives an expression's value as text.
func (b *browser) Eval(expression string) string {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.tab, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, chromedp.Evaluate[string]("String("+expression+")", chromedp.EvalAwaitPromise))
	must(b.t, err)
	return value
}

// Shows waits until the element that a selector picks has a text.
func (b *browser) Shows(selector, text string) {
	b.t.Helper()
	b.Until(fmt.Sprintf("document.querySelector(%q)?.textContent.includes(%q)", selector, text))
}

// Until waits until an expression is true. It looks at intervals, because chromedp's polling on mutations misses a
// change to a text alone, and its polling at each frame keeps the browser drawing.
func (b *browser) Until(expression string) {
	b.t.Helper()
	_, err := chromedp.Run(b.tab, chromedp.Poll[bool](expression,
		chromedp.WithPollingInterval(30*time.Millisecond), chromedp.WithPollingTimeout(patience)))
	if err != nil {
		b.t.Fatalf("%s never became true: %v\n%s", expression, err, b.Eval("document.body.innerText"))
	}
}

// Source is all that the tab holds, hidden parts included.
func (b *browser) Source() string { return b.Eval("document.documentElement.outerHTML") }

// Buttons lists the buttons' labels, with commas between them.
func (b *browser) Buttons() string {
	return b.Eval("[...document.querySelectorAll('button')].map(button => button.textContent)")
}

// ClickAt returns a click on the spot where the first button with a label is now, whatever is there by then.
func (b *browser) ClickAt(label string) chromedp.Action[chromedp.Void] {
	b.t.Helper()
	middle := b.Eval(fmt.Sprintf(`(() => {
		const button = [...document.querySelectorAll("button")].find(button => button.textContent === %q);
		button.scrollIntoView({block: "nearest"});
		const box = button.getBoundingClientRect();
		return [box.x + box.width / 2, box.y + box.height / 2];
	})()`, label))
	var x, y float64
	_, err := fmt.Sscanf(middle, "%f,%f", &x, &y)
	must(b.t, err)
	return chromedp.MouseClickXY(x, y)
}

// CountPosts has the page count the forms that it sends from now on, which Posts then gives.
func (b *browser) CountPosts() {
	b.Eval(`(() => {
		const send = window.fetch;
		window.posts = 0;
		window.fetch = (address, request) => {
			if (request?.method === "POST") window.posts++;
			return send(address, request);
		};
	})()`)
}

func (b *browser) Posts() string { return b.Eval("posts") }

// Screenshot saves a picture of the tab, if BECKON_TEST_SCREENSHOTS names a folder for it.
func (b *browser) Screenshot(name string) {
	b.t.Helper()
	folder := os.Getenv("BECKON_TEST_SCREENSHOTS")
	if folder == "" {
		return
	}
	picture, err := chromedp.Run(b.tab, chromedp.CaptureScreenshot())
	must(b.t, err)
	must(b.t, os.WriteFile(filepath.Join(folder, name+".png"), picture, 0o600))
}
