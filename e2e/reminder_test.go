package e2e

import (
	"strings"
	"testing"
	"time"

	"beckon/internal/control"
	"beckon/internal/phrase"
	"beckon/internal/watest"
)

func (in *install) Reminders() []control.Reminder {
	return report[[]control.Reminder](in, "reminders", "list", "--json")[0]
}

// ago backdates a request, so that its reminder comes due without a wait.
func ago(d time.Duration) watest.SendOption { return watest.At(time.Now().Add(-d)) }

func TestAReminderIsPostedOnceThroughAKill(t *testing.T) {
	r := ownNumber(t, watest.Timer(24*time.Hour))
	set(r.install, "bot.hourly_cap", 1)
	request := r.Start().Dana.Says(r.Group, "@claude remind us in 2 minutes to buy 3 tickets", ago(115*time.Second))
	contains(t, r.ReplyTo(request).Text, request.Time.Add(2*time.Minute).UTC().Format("Monday 2 January 2006 at 15:04"), "buy 3 tickets")
	r.Kill()
	post := r.Start().ReplyTo(request)
	equal(t, "text", post.Text, "🤖 @"+r.Dana.LID().User+" ⏰ Reminder: buy 3 tickets")
	equal(t, "mention", strings.Join(post.Context().GetMentionedJID(), " "), r.Dana.LID().String())
	equal(t, "timer", post.Context().GetExpiration(), 24*60*60)
	r.Kill()
	r.Run("reset-cap")
	r.Start().ExpectSilence()
	equal(t, "model calls", len(r.Model.Requests()), 1)
}

func TestMissedRepeatsWaitWhileOffAndCollapse(t *testing.T) {
	r := ownNumber(t)
	r.Run("reminders", "add", "--now", "5d", "תזכיר כל יום ב-20:00 להשקות")
	r.Run("off")
	r.Start()
	contains(t, r.Commands("!status"), "off")
	r.Run("on")
	contains(t, r.Group.Next().Text, "תזכורת: להשקות", "באיחור")
	r.ExpectSilence()
	next := r.Reminders()[0].Due
	equal(t, "the next is within a day", next.After(time.Now()) && time.Until(next) <= 24*time.Hour, true)
}

func TestWithoutToolsAnUnclearTimeGoesToTheModelAndThenToTheAsker(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "bot.cooldown", "1h")
	set(r.install, "model.tools", false)
	due := time.Now().UTC().AddDate(0, 0, 2)
	r.Start().ModelSays(`Sure: {"due": "`+due.Format("2006-01-02")+`T08:00", "subject": "llamar a Ana"}`, `{"due": "2001-01-01T08:00"}`)
	contains(t, r.ReplyTo(r.Dana.Says(r.Group, "@claude recuérdame pasado mañana a las ocho llamar a Ana")).Text,
		phrase.Spanish().Dates.Date(due)+" a las 08:00: llamar a Ana")

	contains(t, r.ReplyTo(r.Omer.Says(r.Group, "@claude recuérdame algún día llamar")).Text, "¿Cuándo te lo recuerdo?")
	equal(t, "another question", r.ReplyTo(r.Omer.Says(r.Group, "@claude what is the weather tomorrow?")).Text, "🤖 OK")
	when := r.ReplyTo(r.Owner.Says(r.Group, "@claude remind me to call Grandma"))
	contains(t, r.ReplyTo(r.Owner.RepliesTo(when, "in 3 days at 18:30")).Text, "18:30: call Grandma")
	equal(t, "model calls", len(r.Model.Requests()), 3)
	equal(t, "reminders", len(r.Reminders()), 2)
}

func TestRemindersHaveOwnersAndLimits(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "bot.max_reminders", 1)
	r.Start()
	asks := func(member *watest.Member, text string) string { return r.ReplyTo(member.Says(r.Group, text)).Text }
	equal(t, "a question", asks(r.Dana, "@claude remind me what we decided?"), "🤖 OK")
	contains(t, asks(r.Dana, "@claude remind me every 5 minutes to blink"), "at most every 60 minutes")
	contains(t, asks(r.Dana, "@claude remind me every Tuesday at 19:00 to bake"), "#1", "every Tuesday")
	contains(t, asks(r.Dana, "@claude remind me in 3 days to rest"), "already have 1")
	deleted := r.Omer.Says(r.Group, "@claude remind me in 3 days to zqxjvkwconfess")
	r.ReplyTo(deleted)
	contains(t, asks(r.Omer, "!reminders"), "bake (Dana)", "zqxjvkwconfess")
	contains(t, asks(r.Omer, "!cancel reminder 1"), "Only whoever set")
	contains(t, r.Commands("@claude cancel reminder #1"), "cancelled")
	r.Omer.Revokes(deleted).WaitConfirmed()
	equal(t, "reminders", len(r.Reminders()), 0)

	set(r.install, "bot.reminders", "owners")
	contains(t, asks(r.Dana, "@claude remind me in 3 days to rest"), "only the bot's owners")
	r.Stop()
	r.History()
	equal(t, "files with the deleted one", r.FilesHolding("zqxjvkw"), "")
}

func TestADryRunNeedsNoSetUp(t *testing.T) {
	in := newInstall(t)
	equal(t, "reading", in.Run("reminders", "add", "--dry-run", "--json", "--now", "2026-03-03T10:00:00+02:00", "remind us tomorrow at 8pm to book the court"),
		`{"due":"2026-03-04T20:00:00+02:00","text":"book the court"}`+"\n")
	contains(t, in.Refuses("reminders", "add", "--dry-run", "remind us soonish to book"), "when")
	contains(t, in.Refuses("reminders", "add", "--dry-run", "remind me in an hour to take my pills, privately"), "posted in the group")
}
