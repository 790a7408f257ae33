package e2e

import (
	"fmt"
	"testing"

	"beckon/internal/chat"
)

func TestAQuestionSurvivesAKillWhileTheModelWorks(t *testing.T) {
	r := ownNumber(t).Start()
	defer r.HoldModel("never sent")()
	question := r.Dana.Says(r.Group, "@claude when?")
	r.Model.Next()
	r.Kill()
	r.Start().ReplyTo(question)
	question.Redeliver()
	question.Resend()
	r.ExpectSilence()
}

func TestAnUnacknowledgedSendIsRepeatedUnderItsID(t *testing.T) {
	r := ownNumber(t).Start()
	r.WhatsApp.CutBeforeNextAck()
	r.ReplyTo(r.Dana.Says(r.Group, "@claude one"))
	r.Bot.Await(`msg=sent`)

	release := r.WhatsApp.HoldAcks()
	reply := r.ReplyTo(r.Dana.Says(r.Group, "@claude two"))
	sent := len(r.Group.Stanzas())
	r.Kill()
	release()
	r.Start()
	equal(t, "ID of the repeat", r.Group.WaitStanzas(sent + 1)[sent].ID, reply.ID)
	r.ExpectSilence()
	equal(t, "model calls", len(r.Model.Requests()), 3)
}

func TestARefusedSendDoesNotBlockItsChat(t *testing.T) {
	r := ownNumber(t).Start()
	r.WhatsApp.RefuseNextSend(403)
	r.Dana.Says(r.Group, "@claude one")
	r.Decides(chat.Undelivered)
	r.ExpectSilence()
}

func TestNoMessageIsLostToKills(t *testing.T) {
	r := ownNumberOnDisk(t)
	const rounds, burst = 8, 25
	for round := range rounds {
		r.Start()
		for i := range burst {
			if sent := r.Dana.Says(r.Group, fmt.Sprintf("message %d", i)); i == round {
				sent.WaitConfirmed()
			}
		}
		r.Kill()
	}
	r.Start().ExpectSilence()
	equal(t, "messages", r.Status().Groups[0].Messages, rounds*burst+1)
}

func TestNoMessageIsLostToDroppedSockets(t *testing.T) {
	r := ownNumberOnDisk(t).Start()
	const drops = 50
	for i := range drops {
		r.WhatsApp.Drop()
		r.Dana.Says(r.Group, fmt.Sprintf("after drop %d", i)).WaitConfirmed()
	}
	r.ExpectSilence()
	equal(t, "messages", r.Status().Groups[0].Messages, drops+1)
}

func TestWhatArrivesDuringACommandIsKept(t *testing.T) {
	r := ownNumberOnDisk(t)
	question := r.Dana.Says(r.Group, "@claude sent while the bot was down")
	r.Run("groups")
	r.WhatsApp.WaitOffline()
	r.Start().ReplyTo(question)
}
