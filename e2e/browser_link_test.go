package e2e

import (
	"bytes"
	"fmt"
	"image/png"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/makiuchi-d/gozxing"
	"github.com/makiuchi-d/gozxing/qrcode"

	"beckon/internal/watest"
)

// ScanQR reads the page's QR code off a picture of the screen, as a phone's camera would.
func (b *browser) ScanQR() string {
	b.t.Helper()
	b.Until(`!!document.querySelector("#link-qr")`)
	b.Eval(`document.querySelector("#link-qr").scrollIntoView({block: "center"})`)
	shot, err := chromedp.Run(b.tab, chromedp.CaptureScreenshot())
	must(b.t, err)
	picture, err := png.Decode(bytes.NewReader(shot))
	must(b.t, err)
	bitmap, err := gozxing.NewBinaryBitmapFromImage(picture)
	must(b.t, err)
	hints := map[gozxing.DecodeHintType]any{gozxing.DecodeHintType_TRY_HARDER: true}
	result, err := qrcode.NewQRCodeReader().Decode(bitmap, hints)
	must(b.t, err)
	return result.GetText()
}

// keysIn waits for an element, gives it the focus, and presses keys.
func (b *browser) keysIn(selector, keys string) {
	b.t.Helper()
	b.Until(fmt.Sprintf("!!document.querySelector(%q)", selector))
	b.Eval(fmt.Sprintf("document.querySelector(%q).focus()", selector))
	b.Do(chromedp.KeyEvent(keys))
}

// PastesOver replaces a field's text in one edit, as pasting does.
func (b *browser) PastesOver(id, text string) {
	b.t.Helper()
	b.Eval(fmt.Sprintf("(field => { field.focus(); field.select() })(document.getElementById(%q))", id))
	equal(b.t, "pasted", b.Eval(fmt.Sprintf(`document.execCommand("insertText", false, %q)`, text)), "true")
}

func TestASetUpThatWasStoppedHidesItsCodeAndSaysHowToGoOn(t *testing.T) {
	in := newInstall(t)
	in.Run("init")
	setup, link := in.StartSetup()
	b := newBrowser(t)
	b.Do(chromedp.Navigate(link))
	b.keysIn("#link-by-qr button", kb.Enter)
	b.ScanQR()
	setup.Kill()
	b.Shows("#health", `run "beckon setup" on its computer`)
	equal(t, "the code", b.Eval(`getComputedStyle(document.querySelector("#link-qr")).visibility`), "hidden")
}

func TestANumberIsLinkedInTheBrowserAndAgainAfterALogout(t *testing.T) {
	in := newInstall(t)
	in.WhatsApp.NewGroup("Club", watest.Members(in.WhatsApp.NewMember("Dana", "15550100002")))
	setup, link := in.StartSetup()
	b := newBrowser(t)
	b.Do(chromedp.EmulateViewport(390, 844), chromedp.Navigate(link))
	b.keysIn("input[value=assistant]", kb.ArrowDown+kb.Tab+"בועז, Boaz")
	b.Screenshot("setup-purpose")
	b.Do(chromedp.KeyEvent(kb.Enter))
	b.Shows("#ban-warning", "may ban a number")
	b.Shows("main", "kept for the bot")
	b.Screenshot("setup-link")

	in.WhatsApp.RefreshNextScans(watest.RefreshRegistration)
	b.Do(b.ClickAt("Show the QR code"))
	first := b.ScanQR()
	in.WhatsApp.ScanQR(first)
	b.Shows("#link-phase", "Scan again")
	second := b.ScanQR()
	b.Screenshot("setup-link-qr")
	in.WhatsApp.PromptPasskey(second)
	b.Shows("#passkey-script", `"challenge"`)
	b.keysIn("#passkey-credential", "undefined"+kb.Tab+kb.Enter)
	b.Shows("#passkey-error", "copy all of it")
	b.Screenshot("setup-link-passkey")
	b.PastesOver("passkey-credential", madeUpCredential)
	b.Do(chromedp.KeyEvent(kb.Tab + kb.Enter))
	b.Until(`location.pathname === "/setup/groups"`)
	equal(t, "the bot's state", in.Status().Health().Bot.State, "setting_up")

	in.WhatsApp.Unlink()
	setup.Await(`WhatsApp unlinked this device`)
	b.keysIn(`#steps a[href="/setup/link"]`, kb.Enter)
	b.Shows("#link-lost", "WhatsApp unlinked this device")
	b.keysIn("#link-phone", "+"+watest.AccountNumber+kb.Enter)
	b.Shows("#link-phase", "Type this code")
	b.Screenshot("setup-link-code")
	in.WhatsApp.EnterCode(b.Eval(`document.querySelector("#link-code").textContent`))
	b.Until(`location.pathname === "/setup/groups"`)
	equal(t, "exit status", setup.Stop(), 0)
	lacks(t, setup.Output(), first, second, watest.AccountNumber)
}

func TestAnOwnerWhoOnlyHadToLinkAgainIsToldThatItIsDone(t *testing.T) {
	r := ownNumber(t).Start()
	r.WhatsApp.Unlink()
	r.Bot.Wait()
	setup, link := r.StartSetup()
	b := newBrowser(t)
	b.Do(chromedp.EmulateViewport(390, 844), chromedp.Navigate(link))
	b.keysIn("#link-by-qr button", kb.Enter)
	r.WhatsApp.ScanQR(b.ScanQR())
	b.Shows("#link-was-last", "all that it needs")
	b.Screenshot("setup-linked-again")
	setup.Await("the bot is running")
	b.keysIn("#link-was-last a", kb.Enter)
	b.Shows("#health", "Bot running")
}
