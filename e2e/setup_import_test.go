package e2e

import (
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// entersOn presses Enter on an element, and waits until the page's main part has a text.
func (b *browser) entersOn(selector, awaited string) {
	b.t.Helper()
	// A key that follows another this fast would be taken for the second half of a double press.
	b.Eval(`document.dispatchEvent(new Event("input"))`)
	b.Do(chromedp.Focus(selector), chromedp.KeyEvent(kb.Enter))
	b.Shows("main", awaited)
}

func (b *browser) uploadsExport(path, awaited string) {
	b.t.Helper()
	b.Do(chromedp.SetUploadFiles("#export-file", []string{path}))
	b.entersOn("#export-form button", awaited)
}

func TestAnOwnerImportsTeachesTriesAndForgetsFromAPhone(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "model.backend", "none")
	setup, link := r.StartSetup()
	setup.Await("the bot is running")
	r.ReplyTo(r.Dana.Says(r.Group, "@claude zqxjvkw?"))
	b := newBrowser(t)
	b.Do(chromedp.EmulateViewport(375, 1100), chromedp.Navigate(link))
	b.entersOn(`#steps a[href="/setup/import"]`, "Export the chat on your phone")
	b.fitsPhoneAndDesktop("import")
	b.uploadsExport(r.ExportNamed("רשימה.txt", "a shopping list"), "Nothing was imported")
	b.fitsPhoneAndDesktop("import-failed")

	lines := []string{"01/02/2024, 08:05 - אמא: המפתח מתחת לעציץ"}
	for i := range 3000 {
		lines = append(lines, exported(time.Date(2024, 2, 1, 9, i/10, 0, 0, time.UTC), "Ben", fmt.Sprint("line ", i)))
	}
	b.uploadsExport(r.ExportNamed("WhatsApp Chat - המשפחה.txt", lines...), "Which date is this?")
	b.fitsPhoneAndDesktop("import-date")
	b.entersOn(`button[value="dmy"]`, "Is this the right chat?")
	b.fitsPhoneAndDesktop("import-chat")
	b.entersOn(`button[name="is-this-chat"]`, "Book club")
	b.Until(`document.querySelector("#chat-choices") === null`)
	b.Screenshot("import-progress")

	b.entersOn("#onward a", "Tell it the first facts")
	b.Do(chromedp.Focus("#note-title"), chromedp.KeyEvent("מפגש"+kb.Tab+"נפגשים ביום שישי בספרייה"+kb.Tab+kb.Enter))
	b.Shows("#facts", "ביום שישי")
	b.fitsPhoneAndDesktop("facts")
	b.entersOn(`#steps a[href="/setup/import"]`, "Added 3001 of 3001 messages, from 2024-02-01")
	b.fitsPhoneAndDesktop("import-done")

	b.entersOn("#import-status a", "Not linked in")
	b.fitsPhoneAndDesktop("names")
	b.entersOn(`a[aria-label="Link אמא"]`, "can't be undone")
	b.Do(chromedp.Focus("#name-owner"), chromedp.KeyEvent("Dana"))
	b.fitsPhoneAndDesktop("link-name")
	b.entersOn("#link-name button", "Not linked in")
	contains(t, r.History(), "Dana: המפתח מתחת לעציץ")

	b.entersOn(`#steps a[href="/setup/try"]`, "@Claude what can you do?")
	b.Do(chromedp.Focus("#ask-question"), chromedp.KeyEvent("איפה המפתח?"+kb.Tab+kb.Enter))
	b.Shows("#unsent-answer", "מתחת לעציץ")
	b.fitsPhoneAndDesktop("try")

	b.entersOn(`a[href="/setup/forget"]`, "Members with messages")
	b.fitsPhoneAndDesktop("forget")
	b.entersOn(`a[aria-label^="Forget Dana"]`, "Their 2 messages")
	b.fitsPhoneAndDesktop("forget-confirm")
	b.entersOn("#confirm-forget button", "messages are erased")
	b.fitsPhoneAndDesktop("forget-done")
	equal(t, "files with the live message", r.FilesHolding("zqxjvkw"), "")
	equal(t, "files with the imported message", r.FilesHolding("לעציץ"), "")

	b.entersOn(`#steps a[href="/setup/import"]`, "The import is done")
	b.uploadsExport(r.Export("01/02/2024, 08:05 - Ben: wvutsrq"), "Which date is this?")
	setup.Kill()
	equal(t, "files with the upload", r.FilesHolding("wvutsrq"), "")
}
