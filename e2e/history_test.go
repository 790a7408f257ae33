package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"beckon/internal/config"
	"beckon/internal/watest"
)

func TestEditsAndDeletesReachTheHistory(t *testing.T) {
	r := ownNumber(t).Start()
	for form, text := range map[watest.EditForm]string{watest.EditWrapped: "wrapped", watest.EditBare: "bare", watest.EditSecret: "sealed"} {
		r.Omer.Edits(r.Omer.Says(r.Group, "before-"+text), "after-"+text, form)
	}
	r.Omer.Revokes(r.Omer.Says(r.Group, "gone-by-author"))
	r.Dana.Revokes(r.Omer.Says(r.Group, "gone-by-admin"))
	kept := r.Dana.Says(r.Group, "kept-from-others")
	r.Omer.Revokes(kept)
	r.Omer.Edits(kept, "forged-edit", watest.EditWrapped)
	r.Omer.Send(r.Group, watest.ViewOnce(r.WhatsApp.NewImage([]byte("photo"), "gone-view-once").Message))

	r.Omer.Says(r.Group, "gone-long-id", watest.WithID(strings.Repeat("A", 129)))

	r.ExpectSilence()
	contains(t, r.Prompt(), "after-wrapped", "after-bare", "after-sealed", "kept-from-others")
	lacks(t, r.Prompt(), "before-", "gone-", "forged-edit")
}

func TestADisappearingMessageLeavesNoBytes(t *testing.T) {
	r := ownNumber(t, watest.Timer(time.Hour)).Start()
	r.Dana.Says(r.Group, "still-here")
	r.Dana.Says(r.Group, "about-to-vanish", watest.At(time.Now().Add(-time.Hour+time.Second)))
	r.Bot.Await("scrubbed")
	r.Stop()
	equal(t, "files with the expired text", r.FilesHolding("about-to-vanish"), "")
	equal(t, "files with the other", r.FilesHolding("still-here") != "", true)
}

func TestOtherChatsAreNeitherKeptNorAnswered(t *testing.T) {
	r := ownNumber(t)
	elsewhere := r.WhatsApp.NewGroup("Work", watest.Members(r.Dana))
	for _, age := range []time.Duration{72 * time.Hour, 0} {
		at := watest.At(time.Now().Add(-age))
		r.Dana.Says(elsewhere, "@claude private-words", at)
		r.Omer.Says(r.Omer.Direct(), "@claude private-words", at)
		r.Owner.Says(r.Omer.Direct(), "@claude private-words", at)
	}
	r.Start().ExpectSilence()
	r.Stop()
	equal(t, "posts", len(r.WhatsApp.Posts()), 1)
	lacks(t, r.Prompt()+r.Bot.Output(), "private-words")
	equal(t, "files with the text", r.FilesHolding("private-words"), "")
}

func TestTheDataFolderIsPrivate(t *testing.T) {
	// Beckon must create every file here, so the database can't be the template's copy.
	r := &room{install: newInstall(t)}
	r.Owner = r.WhatsApp.Phone()
	r.makeGroupAndSettings(config.PresetAssistant, nil)
	r.Login()
	r.Start().ExpectSilence()
	files, err := filepath.Glob(filepath.Join(string(r.Home), "*"))
	must(t, err)
	for _, path := range append(files, string(r.Home)) {
		info, err := os.Stat(path)
		must(t, err)
		equal(t, "others' access to "+info.Name(), info.Mode().Perm()&0o077, 0)
	}
}
