package e2e

import (
	"os"
	"testing"
	"time"

	"go.mau.fi/whatsmeow/proto/waE2E"

	"beckon/internal/backfill"
	"beckon/internal/chat"
	"beckon/internal/storetest"
	"beckon/internal/watest"
)

func TestTheOutboxJudgesAnAnswerAsItLeaves(t *testing.T) {
	t.Parallel()
	for reason, change := range map[chat.Reason]func(*room){
		chat.Observing: func(r *room) { set(r.install, "bot.mode", "observe") },
		chat.Unlisted:  func(r *room) { r.Run("groups", "remove", "Book club") },
	} {
		t.Run(string(reason), func(t *testing.T) {
			r := ownNumber(t).Start()
			release := r.HoldModel("too late")
			r.Dana.Says(r.Group, "@claude hello")
			r.Model.Next()
			change(r)
			release()
			r.Bot.Await(`not sent.*reason=` + string(reason))
			equal(t, "posts", len(r.WhatsApp.Posts()), 0)
		})
	}
}

// AnswersOffline has a question answered while WhatsApp refuses the bot.
func (r *room) AnswersOffline(question, answer string) {
	release := r.HoldModel(answer)
	r.Omer.Says(r.Group, question)
	r.Model.Next()
	r.WhatsApp.RefuseUpgrades(503, 503, 503, 503, 503)
	r.WhatsApp.Drop()
	r.Bot.Await("could not connect")
	release()
	r.Bot.Await("send postponed")
}

func TestAnAnswerThatWaitedTooLongIsDropped(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "bot.stale_after", "2s")
	r.Start().AnswersOffline("@claude hello", "too late")
	r.Decides(chat.Undelivered)
	equal(t, "posts", len(r.Group.Posts()), 0)
}

func TestAWaitingAnswerGoesWithWhatItRepeats(t *testing.T) {
	r := ownNumber(t).Start()
	r.Dana.Says(r.Group, "the zqxjvkwgate code is 7731")
	r.AnswersOffline("@claude the code?", "The zqxjvkwgate code is 7731.")
	r.Stop()
	r.Run("forget", "--member", "Dana", "--yes")
	equal(t, "files with the text", r.FilesHolding("zqxjvkw"), "")
}

func TestForwardedAndStaleCommandsAreNotObeyed(t *testing.T) {
	r := ownNumber(t).Start()
	for _, where := range []watest.Chat{r.Group, r.OwnerChat()} {
		r.Owner.Send(where, &waE2E.Message{ExtendedTextMessage: &waE2E.ExtendedTextMessage{
			Text: new("!off"), ContextInfo: &waE2E.ContextInfo{IsForwarded: new(true)},
		}})
		r.Owner.Says(where, "!off", watest.At(time.Now().Add(-time.Hour)))
	}
	contains(t, r.CommandsDirectly("!mute @15550100003"), "I didn't follow")
	r.ExpectSilence()
}

func TestDeletingAQuestionUnderWayRefundsNothing(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "bot.hourly_cap", 1)
	release := r.Start().HoldModel("paid for")
	question := r.Dana.Says(r.Group, "@claude one")
	r.Model.Next()
	r.Dana.Revokes(question).WaitConfirmed()
	release()
	r.Decides(chat.Withdrawn)
	r.Dana.Says(r.Group, "@claude two")
	r.Decides(chat.HourlyCap)
}

func TestPersonalCommandsAlwaysWorkButCannotFlood(t *testing.T) {
	r := ownNumber(t).Start()
	for range 5 {
		r.Omer.Says(r.Group, "!opt out")
		r.Omer.Says(r.Group, "!opt in")
	}
	for range 6 {
		r.Group.Next()
	}
	r.Dana.Says(r.Group, "!opt out", watest.At(time.Now().Add(-time.Hour)))
	r.Dana.Says(r.Group, "zqxjvkwunstored")
	r.ExpectSilence()
	lacks(t, r.History(), "zqxjvkw")
}

func TestOnlyAReplyToTheRequestConfirmsForgetting(t *testing.T) {
	r := ownNumber(t).Start()
	earlier := r.ReplyTo(r.Dana.Says(r.Group, "@claude kept words"))
	r.ReplyTo(r.Dana.Says(r.Group, "!forget me"))
	r.Dana.RepliesTo(earlier, "ok")
	r.Decides(chat.Acknowledgement)
	contains(t, r.History(), "kept words")
}

func TestAnErasureWithholdsOnlyItsOwnMessage(t *testing.T) {
	r := ownNumber(t).Start()
	overtaken := &watest.Sent{Envelope: watest.Envelope{ID: "OVERTAKEN", Chat: r.Group, Sender: r.Dana}}
	r.Dana.Revokes(overtaken)
	said := r.Dana.Says(r.Group, "@Omer my zqxjvkwsecret", watest.WithID(overtaken.ID))
	said.WaitConfirmed()
	equal(t, "result", r.Import(r.Export(exported(said.Time, "Mum", "@Omer Levi my zqxjvkwsecret"), exported(said.Time, "Eve", "@Omer hello"))),
		backfill.Result{Added: 1, Withheld: 1})

	old := time.Now().Add(-time.Hour)
	r.Import(r.Export(exported(old, "Eve", "zqxjvkwforgotten")))
	r.Run("forget", "--member", "Eve", "--yes")
	r.Omer.Says(r.Group, "zqxjvkwforgotten", watest.At(old)).WaitConfirmed()
	lacks(t, r.History(), "zqxjvkw")
}

func TestTheKillSwitchWorksWithBrokenSettings(t *testing.T) {
	storetest.SQLiteOnly(t)
	r := ownNumber(t).Start()
	must(t, os.WriteFile(r.Home.Settings(), []byte("typo = 1\n"), 0o600))
	r.Run("off")
	r.Dana.Says(r.Group, "@claude hello")
	r.Decides(chat.SwitchedOff)
}
