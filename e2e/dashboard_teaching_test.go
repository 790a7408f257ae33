package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"beckon/internal/document"
)

// opensByKeyboard follows the link to a path, and waits for an element of that page.
func (b *browser) opensByKeyboard(path, awaited string) {
	b.t.Helper()
	b.Do(chromedp.Focus(fmt.Sprintf(`a[href^="%s?"]`, path)), chromedp.KeyEvent(kb.Enter))
	b.Until(fmt.Sprintf("document.querySelector(%q) !== null", awaited))
}

// fitsPhoneAndDesktop checks that nothing sticks out at either size, and leaves the tab at the phone's.
func (b *browser) fitsPhoneAndDesktop(name string) {
	b.t.Helper()
	for _, width := range []int64{1280, 375} {
		b.Do(chromedp.EmulateViewport(width, 1100))
		b.Until("document.documentElement.scrollWidth <= innerWidth")
		b.Screenshot(fmt.Sprintf("%s-%d", name, width))
	}
}

func TestAnOwnerTeachesFromAPhoneByKeyboard(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "model.backend", "none")
	r.Start()
	r.ReplyTo(r.Dana.Says(r.Group, "@claude איפה המגרש החדש?"))
	b := r.OpenDashboard()
	b.Do(chromedp.EmulateViewport(375, 1100))

	b.opensByKeyboard("/teaching", "#gap-1")
	equal(t, "the question's direction", b.Eval(`document.querySelector("#gap-1 .said").dir`), "rtl")
	b.fitsPhoneAndDesktop("gaps")
	b.Do(chromedp.Focus("#answer-1"), chromedp.KeyEvent("המגרש החדש ליד האגם"+kb.Tab+kb.Enter))
	b.Shows("#gaps", "No gap is open")
	contains(t, r.ReplyTo(r.Omer.Says(r.Group, "@claude איפה המגרש?")).Text, "ליד האגם")

	b.opensByKeyboard("/teaching/notes", "#notes")
	r.Run("notes", "add", "Gate", "zqxjvkw")
	b.Do(chromedp.Focus("#note-title"), chromedp.KeyEvent("Gate"+kb.Tab+"4821"+kb.Tab+kb.Enter))
	b.Shows("#note-form", "zqxjvkw")
	b.fitsPhoneAndDesktop("notes")
	// Enter alone, this soon, would be taken for the second half of a double press.
	b.Do(chromedp.Focus("#note-text"), chromedp.KeyEvent(kb.End+"*"+kb.Tab+kb.Enter))
	b.Shows("#notes", "4821")
	lacks(t, b.Source(), "zqxjvkw")
	b.opensByKeyboard("/teaching/notes/edit", "#note-editor")
	b.Do(chromedp.Focus("#note-text"), chromedp.KeyEvent(kb.End+"#"+kb.Tab))
	r.Run("notes", "add", "Gate", "5555")
	b.Do(chromedp.KeyEvent(kb.Enter))
	b.Shows("#note-form", "5555")
	b.Do(chromedp.Focus("#note-text"), chromedp.KeyEvent(kb.End+"9"+kb.Tab+kb.Enter))
	b.Shows("#notes", "4821*#9")

	b.opensByKeyboard("/teaching/lists", "#new-list")
	b.Do(chromedp.Focus("#list-title"), chromedp.KeyEvent("קניות"+kb.Tab+"חלב"+kb.Enter+"eggs"+kb.Tab+kb.Enter))
	b.Shows("#checklists", "eggs")
	b.Do(chromedp.Focus("#checklists [type=checkbox]"), chromedp.KeyEvent(" "+kb.Tab+kb.Tab+kb.Enter))
	b.fitsPhoneAndDesktop("lists")
	b.Do(chromedp.KeyEvent(kb.Tab + kb.Enter))
	b.Shows("#notice", "The items are removed")
	lacks(t, r.Run("lists"), "חלב")

	b.opensByKeyboard("/teaching/documents", "#upload")
	file := filepath.Join(t.TempDir(), "rules.txt")
	must(t, os.WriteFile(file, make([]byte, document.MaxBytes+1), 0o600))
	b.Do(chromedp.SetUploadFiles("#file", []string{file}))
	b.Until(`document.getElementById("file").validationMessage.includes("20 MiB")`)
	file = filepath.Join(t.TempDir(), "rules.md")
	must(t, os.WriteFile(file, []byte("Dogs must stay on a lead."), 0o600))
	b.Eval(`new MutationObserver(() => {
		window.sentShare = Math.max(window.sentShare ?? 0, document.querySelector("#upload progress")?.value ?? 0);
	}).observe(document.body, {subtree: true, attributeFilter: ["value"]})`)
	b.Do(chromedp.SetUploadFiles("#file", []string{file}), chromedp.Focus("#upload button"), chromedp.KeyEvent(kb.Enter))
	b.Shows("#documents", "rules.md")
	equal(t, "the progress bar's highest value, and the bars left",
		b.Eval(`[sentShare, document.querySelectorAll("progress").length]`), "1,0")
	b.fitsPhoneAndDesktop("documents")

	b.opensByKeyboard("/reminders", "#request")
	b.Do(chromedp.Focus("#request"), chromedp.KeyEvent("תזכיר לנו בעוד שעתיים להזמין מגרש"+kb.Enter))
	b.Shows("#pending", "להזמין מגרש")
	b.Do(chromedp.KeyEvent(kb.Tab + kb.Enter + kb.Tab + kb.Tab + "soonish" + kb.Enter))
	b.Shows("#pending .error", "when clearly enough")
	b.fitsPhoneAndDesktop("reminders")
	b.Eval(`document.getElementById("when-1").select()`)
	b.Do(chromedp.KeyEvent("in 1 second" + kb.Enter))
	contains(t, r.Group.Next().Text, "להזמין מגרש")

	r.Stop()
	equal(t, "files with the replaced note", r.FilesHolding("zqxjvkw"), "")
}

func TestAHalfTypedAnswerDoesNotKeepAnErasedQuestionOnThePage(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "model.backend", "none")
	set(r.install, "dashboard.refresh", "1s")
	r.Start()
	regretted := r.Dana.Says(r.Group, "@claude where is the lighthouse?")
	r.ReplyTo(regretted)
	b := r.OpenDashboard()
	b.opensByKeyboard("/teaching", "#gap-1")
	b.Do(chromedp.Focus("#answer-1"), chromedp.KeyEvent("On the cliff"))
	r.Dana.Revokes(regretted)
	b.Shows("#gaps", "No gap is open")
	lacks(t, b.Eval("page.textContent"), "lighthouse")
	equal(t, "what was typed", b.Eval("document.activeElement.value"), "On the cliff")
}
