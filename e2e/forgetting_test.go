package e2e

import (
	"fmt"
	"testing"
	"time"

	"beckon/internal/backfill"
	"beckon/internal/chat"
	"beckon/internal/store"
	"beckon/internal/watest"
)

// AwaitScrubbed waits until the running bot has nothing left to erase.
func (r *room) AwaitScrubbed() {
	r.t.Helper()
	for {
		r.Bot.Await(`scrubbed`)
		var left store.Scrubbing
		r.Change(func(tx *store.Tx) (err error) {
			left, err = tx.Unscrubbed(r.t.Context())
			return err
		})
		if left.Erasures == 0 {
			return
		}
	}
}

func TestForgetMeLeavesNoByteAndNothingComesBack(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "bot.cooldown", "1h")
	old := []string{"14/03/2023, 09:01 - Dana: zqxjvkwimported words", "14/03/2023, 09:02 - Auntie: another name's words"}
	r.Import(r.Export(old...))
	r.Start().ModelSays("Noted.", "Dana said that the zqxjvkwlive code is 7731.")
	said := r.Dana.Says(r.Group, "the zqxjvkwlive code is 7731")
	r.ReplyTo(r.Dana.Says(r.Group, "@claude a zqxjvkwquoted question"))
	r.ReplyTo(r.Omer.Says(r.Group, "@claude what is the code?"))
	r.Run("members", "link", "Dana", "Dana")

	request := r.ReplyTo(r.Dana.Says(r.Group, "@claude forget me"))
	r.Omer.RepliesTo(request, "ok").WaitConfirmed()
	contains(t, r.History(), "zqxjvkwlive")
	r.Dana.RepliesTo(request, "yes")
	contains(t, r.Group.Next().Text, "Done", "couldn't reach imported messages under 1 names")
	r.AwaitScrubbed()
	equal(t, "files with her words", r.FilesHolding("zqxjvkw"), "")

	said.Resend()
	r.Dana.Says(r.Group, "new words").WaitConfirmed()
	equal(t, "a later import", r.Import(r.Export(append(old, exported(said.Time, "Her other name", said.Text))...)),
		backfill.Result{Duplicates: 1, Withheld: 2})
	contains(t, r.History(), "Dana: new words", "Auntie")
	lacks(t, r.History(), "zqxjvkw")

	r.Run("members", "link", "Auntie", "Dana")
	lacks(t, r.History(), "another name's words")
}

func TestTakingANameReachesNoOneElsesPast(t *testing.T) {
	r := ownNumber(t)
	r.Import(r.Export("14/03/2023, 09:01 - Dana: her own words"))
	impostor := r.WhatsApp.NewMember("Dana", "15550100066")
	r.Start().Group.Add(impostor)
	r.Dana.Says(r.Group, "hello")
	impostor.RepliesTo(r.ReplyTo(impostor.Says(r.Group, "!forget me")), "yes")
	contains(t, r.Group.Next().Text, "couldn't reach")
	contains(t, r.History(), "her own words", "Dana: hello")
}

func TestOptingOut(t *testing.T) {
	r := ownNumber(t).Start()
	contains(t, r.ReplyTo(r.Dana.Says(r.Group, "@claude opt out", watest.At(time.Now().Add(-5*time.Minute)))).Text, "store nothing")
	unstored := r.Dana.Says(r.Group, "zqxjvkwunstored", watest.At(time.Now().Add(-3*time.Minute)))
	r.Dana.Says(r.Group, "@claude zqxjvkwquestion")
	r.Decides(chat.OptedOut)
	r.Dana.Says(r.Group, "!opt in")
	contains(t, r.Group.Next().Text, "again")
	r.ReplyTo(r.Dana.Says(r.Group, "@claude back"))
	equal(t, "an import", r.Import(r.Export(exported(unstored.Time, "Dana", unstored.Text))), backfill.Result{Withheld: 1})
	r.Stop()
	equal(t, "files with her words", r.FilesHolding("zqxjvkw"), "")
}

func TestADeleteHoldsWhateverComesAfterIt(t *testing.T) {
	r := ownNumber(t).Start()
	edited := r.Dana.Says(r.Group, "zqxjvkwbefore the edit")
	r.Dana.Edits(edited, "after the edit", watest.EditWrapped)
	overtaken := &watest.Sent{Envelope: watest.Envelope{ID: "OVERTAKEN", Chat: r.Group, Sender: r.Dana}}
	r.Dana.Revokes(overtaken)
	r.Dana.Says(r.Group, "zqxjvkwovertaken", watest.WithID(overtaken.ID))

	release := r.HoldModel("She said that the zqxjvkwgate code is 7731.")
	deleted := r.Dana.Says(r.Group, "the zqxjvkwgate code is 7731")
	question := r.Omer.Says(r.Group, "@claude the code?")
	r.Model.Next()
	r.Dana.Revokes(deleted).WaitConfirmed()
	release()
	equal(t, "the answer, written again", r.ReplyTo(question).Text, "🤖 OK")

	equal(t, "an older export", r.Import(r.Export(exported(edited.Time, "Dana", edited.Text), exported(deleted.Time, "Dana", deleted.Text))),
		backfill.Result{Withheld: 2})
	r.AwaitScrubbed()
	r.Stop()
	equal(t, "files with the text", r.FilesHolding("zqxjvkw"), "")
	contains(t, r.Run("search", "edit"), "after the edit")
}

func TestTheOwnerForgetsAndRetentionExpires(t *testing.T) {
	r := ownNumber(t)
	lines := []string{exported(time.Now().Add(-40*24*time.Hour), "Omer", "zqxjvkwancient"), exported(time.Now().Add(-time.Hour), "Omer", "zqxjvkwrecent")}
	for i := range 450 {
		lines = append(lines, exported(time.Now().Add(-time.Hour), "Eve", fmt.Sprint("zqxjvkweve ", i)))
	}
	path := r.Export(lines...)
	r.Import(path)
	contains(t, r.Refuses("forget", "--member", "Eve"), "--yes")
	r.Run("forget", "--member", "eve", "--yes")
	equal(t, "files with her words", r.FilesHolding("zqxjvkweve"), "")

	set(r.Start().install, "bot.retention", "30d")
	r.AwaitScrubbed()
	equal(t, "history", r.History(), "Omer: zqxjvkwrecent")
	r.Run("forget", "--yes")
	equal(t, "files with any words", r.FilesHolding("zqxjvkw"), "")
	set(r.install, "bot.retention", "0s")
	equal(t, "importing again", r.Import(path), backfill.Result{Withheld: len(lines)})
	equal(t, "members", r.Run("members", "--json"), "[]\n")
}

func TestAStopScrubsWhatWasErasedJustBefore(t *testing.T) {
	r := dedicatedNumber(t).Start()
	r.ModelSays("It is zqxjvkw4471.")
	answer := r.ReplyTo(r.Dana.Says(r.Group, "@claude what is the code?"))
	r.CommandsDirectly("!status") // By now the answer is stored as sent.
	// This wakes no worker, so the stop almost always comes before the janitor.
	r.Change(func(tx *store.Tx) error { return tx.Retract(t.Context(), answer.ID) })
	r.Stop()
	lacks(t, r.FilesHolding("zqxjvkw"), "whatsapp")
}
