package e2e

import (
	"testing"

	"beckon/internal/chat"
	"beckon/internal/watest"
)

func (r *room) ReactionTo(question *watest.Sent) string {
	r.t.Helper()
	reaction := r.Group.Next().Message.GetReactionMessage()
	equal(r.t, "message reacted to", reaction.GetKey().GetID(), question.ID)
	return reaction.GetText()
}

func TestThrottlesSurviveARestartAndCostOnlyAReaction(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "bot.cooldown", "1h")
	set(r.install, "bot.hourly_cap", 2)
	r.Start().ReplyTo(r.Dana.Says(r.Group, "@claude one"))
	r.Restart()

	equal(t, "reaction", r.ReactionTo(r.Dana.Says(r.Group, "@claude two")), "⏳")
	second := r.Omer.Says(r.Group, "@claude three")
	r.ReplyTo(second)
	r.Omer.Revokes(second)
	equal(t, "reaction", r.ReactionTo(r.Owner.Says(r.Group, "@claude four")), "💤")
	r.Decides(chat.HourlyCap)

	set(r.install, "bot.hourly_cap", 0)
	set(r.install, "bot.daily_cap", 2)
	r.Owner.Says(r.Group, "@claude five")
	r.Decides(chat.DailyCap)
	equal(t, "model calls", len(r.Model.Requests()), 2)
}

func TestTheQueueIsBoundedAndKeepsItsOrder(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "bot.max_pending", 1)
	set(r.install, "model.concurrency", 3)
	release := r.Start().HoldModel("first")
	first, second := r.Dana.Says(r.Group, "@claude one"), r.Omer.Says(r.Group, "@claude two")
	equal(t, "reaction", r.ReactionTo(r.Dana.Says(r.Group, "@claude three")), "⏳")
	r.Decides(chat.QueueFull)
	release()
	r.ReplyTo(first)
	r.ReplyTo(second)
}

func TestOffStopsEvenAnAnswerUnderWay(t *testing.T) {
	r := ownNumber(t).Start()
	release := r.HoldModel("too late")
	r.Dana.Says(r.Group, "@claude one")
	r.Model.Next()
	r.Run("off")
	release()
	r.Bot.Await(`not sent.*reason=off`)

	r.Restart()
	r.Dana.Says(r.Group, "@claude two")
	r.Decides(chat.SwitchedOff)
	equal(t, "off", r.Status().Groups[0].Off, true)

	r.Run("on", "--group", "book club")
	r.ExpectSilence()
	contains(t, r.Prompt(), "@claude two")
}

func TestObservingSendsNothing(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "bot.mode", "observe")
	r.Start()
	r.Dana.Says(r.Group, "@claude are you there?")
	r.Decides(chat.Observing)
	r.Stop()
	equal(t, "messages", r.Status().Groups[0].Messages, 1)
	equal(t, "posts", len(r.WhatsApp.Posts()), 0)
	for _, signal := range r.WhatsApp.Signals() {
		equal(t, "signal", signal.Kind, watest.SignalUnavailable)
	}
}
