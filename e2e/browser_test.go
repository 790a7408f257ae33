package e2e

import (
	"context"
	"testing"

	"github.com/chromedp/chromedp"

	"beckon/internal/programtest"
)

// browser is a tab in a Chromium of its own, which can reach nothing but loopback.
type browser struct {
	t   testing.TB
	tab context.Context
}

func newBrowser(t testing.TB) *browser {
	chromium := programtest.Find(t, "chromium", "install Debian's chromium package")
	// chromedp passes --no-sandbox by itself, and only as root.
	ctx, stop := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(chromium), chromedp.DisableGPU, chromedp.StartTimeout(patience),
		chromedp.NoInheritEnv, chromedp.Env("HOME="+t.TempDir(), "PATH=/usr/bin:/bin"),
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
	_, err := chromedp.Run(b.tab, chromedp.PollFunction[bool](`(selector, text) => document.querySelector(selector)?.textContent.includes(text)`,
		chromedp.WithPollingArgs(selector, text), chromedp.WithPollingMutation(), chromedp.WithPollingTimeout(patience)))
	if err != nil {
		b.t.Fatalf("%s never showed %q: %v\n%s", selector, text, err, b.Eval("document.body.innerText"))
	}
}
