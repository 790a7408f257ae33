package e2e

import (
	"testing"
	"time"

	"beckon/internal/store"
	"beckon/internal/watest"
)

func TestForgetMeReachesThePostsOfAReminderWhoseRequestDisappeared(t *testing.T) {
	r := ownNumber(t, watest.Timer(time.Hour)).Start()
	r.ReplyTo(r.Dana.Says(r.Group, "@claude remind us in 2 minutes to zqxjvkwconfess", ago(5*time.Minute)))
	contains(t, r.Group.Next().Text, "Reminder: zqxjvkwconfess")
	r.ReplyTo(r.Dana.Says(r.Group, "@claude remind us in 3 days to zqxjvkwrepent", ago(4*time.Minute)))
	r.Change(func(tx *store.Tx) error { return tx.EraseExpired(t.Context(), time.Now().Add(58*time.Minute)) })
	contains(t, r.Commands("!reminders"), "zqxjvkwrepent")

	r.Dana.RepliesTo(r.ReplyTo(r.Dana.Says(r.Group, "!forget me")), "yes")
	contains(t, r.Group.Next().Text, "Done")
	r.Stop()
	r.History()
	equal(t, "files with her words", r.FilesHolding("zqxjvkw"), "")
}

func TestAnEditRereadsOrCancelsItsReminder(t *testing.T) {
	r := ownNumber(t).Start()
	request := r.Dana.Says(r.Group, "@claude remind us in 3 days at 18:30 to zqxjvkwconfess")
	r.ReplyTo(request)
	contains(t, r.Commands("!reminders"), "zqxjvkwconfess")

	r.Dana.Edits(request, "@claude remind us in 3 days at 19:45 to bake", watest.EditWrapped)
	contains(t, r.ReplyTo(request).Text, "#1", "19:45: bake")
	contains(t, r.Commands("!reminders"), "19:45: bake")

	r.Dana.Edits(request, "never mind", watest.EditWrapped)
	contains(t, r.ReplyTo(request).Text, "#1 is cancelled")
	equal(t, "reminders", len(r.Reminders()), 0)
	r.Stop()
	r.History()
	equal(t, "files with the first words", r.FilesHolding("zqxjvkw"), "")
}
