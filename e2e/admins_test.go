package e2e

import (
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/modeltest"
)

func TestAnAdminHasTheSwitchUntilDemotedOrGone(t *testing.T) {
	r := dedicatedNumber(t).Start()
	contains(t, r.ReplyTo(r.Dana.Says(r.Group, "!off")).Text, "I'm off here")
	equal(t, "who switched it off", r.Status().Groups[0].OffBy, "Dana")
	contains(t, r.ReplyTo(r.Dana.Says(r.Group, "!on")).Text, "I'm on here")
	r.Group.Demote(r.Dana)
	r.Dana.Says(r.Group, "!off")
	r.Decides(chat.NotAnOwner)

	r.Group.Promote(r.Omer)
	contains(t, r.ReplyTo(r.Omer.Says(r.Group, "!mute Dana")).Text, "Dana")
	contains(t, r.CommandsDirectly("!unmute Book club Dana"), "Dana can call me again")
	r.Group.Remove(r.Omer)
	r.Group.Add(r.Omer)
	r.Omer.Says(r.Group, "!off")
	r.Decides(chat.NotAnOwner)
	r.ExpectSilence()
}

func TestAnOwnerMutesANumberThatTheGroupHides(t *testing.T) {
	r := dedicatedNumber(t).Start()
	contains(t, r.ReplyTo(r.Dana.Says(r.Group, "!mute +1 555 010 0003")).Text, "no member")
	contains(t, r.Commands("!mute 555 010 0003"), "no member")
	contains(t, r.Commands("!mute +1 555 010 0003 2h"), "+15550100003 until")
	r.Bot.Await(`numbers looked up" count=2`)
	r.Omer.Says(r.Group, "@claude hello?")
	r.Decides(chat.Muted)
	contains(t, r.Commands("!unmute Omer"), "Omer can call me again")
	r.ReplyTo(r.Omer.Says(r.Group, "@claude hello?"))
}

func TestADemotionWhileTheBotWasDownCountsBeforeTheGroupsAreListed(t *testing.T) {
	r := dedicatedNumber(t)
	r.Group.Promote(r.Omer)
	r.Start().Stop()
	r.Group.Demote(r.Dana)
	r.Dana.Says(r.Group, "!off")
	r.Group.Remove(r.Omer)
	r.Group.Add(r.Omer)
	r.Omer.Says(r.Group, "!off")
	r.WhatsApp.RefuseNextGroupList()
	r.Start()
	r.WhatsApp.WaitAllConfirmed()
	equal(t, "off", r.Status().Groups[0].Off, false)
	r.ExpectSilence()
}

// remindersForAdmins is a room in which only admins may set reminders, and the model has tools.
func remindersForAdmins(t *testing.T) *room {
	r := dedicatedNumber(t)
	set(r.install, "bot.reminders", "admins")
	r.useBackend(config.BackendAnthropic)
	return r
}

func TestADemotionReachesAQuestionUnderWayAndOneThatWaits(t *testing.T) {
	r := remindersForAdmins(t)
	tomorrow := time.Now().UTC().AddDate(0, 0, 1).Format("2006-01-02")
	hold := make(chan struct{})
	r.Model.Default(func(request modeltest.Request) modeltest.Reply {
		if len(request.ToolResults) == 0 {
			return uses(use(request, "set_reminder", `{"text": "bake", "at": "`+tomorrow+`T19:00"}`))
		}
		return modeltest.Reply{Text: "DONE", Hold: hold}
	})
	r.Start()
	underWay := r.Dana.Says(r.Group, "@claude don't let me miss the baking")
	r.Model.Next()
	lacks(t, r.Model.Next().ResultText(), "only admins")
	waiting := r.Dana.Says(r.Group, "@claude remind me tomorrow at 9am to shop")
	r.Group.Demote(r.Dana).WaitConfirmed()
	close(hold)

	contains(t, r.ReplyTo(underWay).Text, "only admins")
	contains(t, r.ReplyTo(waiting).Text, "only admins")
	contains(t, r.Commands("!reminders"), "no reminders")
}

func TestADemotionReachesTheAnswerToTheBotsQuestion(t *testing.T) {
	r := dedicatedNumber(t)
	set(r.install, "bot.reminders", "admins")
	r.useBackend(config.BackendNone)
	r.Start()
	asked := r.ReplyTo(r.Dana.Says(r.Group, "@claude remind me to bake"))
	contains(t, asked.Text, "When")
	r.Group.Demote(r.Dana)
	contains(t, r.ReplyTo(r.Dana.RepliesTo(asked, "tomorrow at 9am")).Text, "only admins")
}

func TestADemotionReachesAChangeThatWaitsForAYes(t *testing.T) {
	r := dedicatedNumber(t)
	r.useBackend(config.BackendNone)
	r.Start()
	r.Commands("!remember gate: the code is 4471")
	asked := r.ReplyTo(r.Dana.Says(r.Group, "@claude remember: gate: the code is 9902"))
	contains(t, asked.Text, "Replace this note?")
	r.Group.Demote(r.Dana)
	contains(t, r.ReplyTo(r.Dana.RepliesTo(asked, "yes")).Text, "only admins")
	notes := r.Commands("!notes")
	contains(t, notes, "4471")
	lacks(t, notes, "9902")
}
