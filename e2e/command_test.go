package e2e

import (
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/control"
	"beckon/internal/watest"
)

// Commands has the owner type a command in the group, and returns the reply.
func (r *room) Commands(text string) string {
	r.t.Helper()
	return r.ReplyTo(r.Owner.Says(r.Group, text)).Text
}

// CommandsDirectly is Commands in the owner's direct chat.
func (r *room) CommandsDirectly(text string) string {
	r.t.Helper()
	r.Owner.Says(r.OwnerChat(), text)
	return r.OwnerChat().Next().Text
}

func TestMutingAMemberOrTheBot(t *testing.T) {
	r := dedicatedNumber(t).Start()
	contains(t, r.ReplyTo(r.Owner.RepliesTo(r.Omer.Says(r.Group, "spam"), "@claude mute 30m")).Text, "Omer until")
	r.Dana.Says(r.Group, "hello")
	contains(t, r.ReplyTo(r.Owner.Mentions(r.Group, r.Group.Address(r.Dana), "!mute")).Text, "Dana until you unmute")
	r.Restart()
	for _, member := range []*watest.Member{r.Omer, r.Dana} {
		member.Says(r.Group, "@claude hello?")
		r.Decides(chat.Muted)
	}
	r.ReplyTo(r.Owner.Mentions(r.Group, r.Group.Address(r.Dana), "!unmute"))
	r.ReplyTo(r.Dana.Says(r.Group, "@claude hello?"))

	contains(t, r.Commands("!mute 2h"), "paused here until")
	status := r.Status().Groups[0]
	equal(t, "hours left", time.Until(status.OffUntil).Round(time.Hour), 2*time.Hour)
	equal(t, "minutes of Omer's left", time.Until(status.Muted[0].Until).Round(10*time.Minute), 30*time.Minute)
	r.Commands("!unmute")
	r.ExpectSilence()
}

func TestSarcasmIsAStoredTone(t *testing.T) {
	r := ownNumber(t).Start()
	system := func() string {
		r.ExpectSilence()
		return r.Model.Next().System
	}
	lacks(t, system(), "Your tone")
	contains(t, r.Commands("@claude sarcasm 3"), "3 (biting)")
	r.Restart()
	contains(t, system(), "biting", "Never be cruel")
	contains(t, r.Commands("!sarcasm 7"), "!sarcasm 0-3")
	r.Commands("!sarcasm off")
	lacks(t, system(), "Your tone")
}

func TestResetCapLeavesCooldownsAlone(t *testing.T) {
	r := ownNumber(t)
	set(r.install, "bot.hourly_cap", 1)
	set(r.install, "bot.cooldown", "1h")
	r.Start().ReplyTo(r.Dana.Says(r.Group, "@claude one"))
	capped := r.Omer.Says(r.Group, "@claude two")
	r.ReactionTo(capped)
	contains(t, r.Commands("!why"), "Dana - answered", "Omer - silent: the hourly cap")
	lacks(t, r.ReplyTo(r.Owner.RepliesTo(capped, "!why")).Text, "Dana")

	r.Run("reset-cap")
	equal(t, "reaction", r.ReactionTo(r.Dana.Says(r.Group, "@claude three")), "⏳")
	r.ReplyTo(r.Omer.Says(r.Group, "@claude four"))
	r.Commands("!reset-cap")
	r.ExpectSilence()

	r.Commands("!id") // Posts go in order, so the last answer has been recorded as sent by now.
	contains(t, r.Commands("!stats"), "3 answers")
	decisions := report[[]control.Decision](r.install, "why", "--json")[0]
	equal(t, "reason", decisions[1].Reason, chat.HourlyCap)
	contains(t, r.Run("why"), "Omer: @claude two", "hourly cap")
}

func TestCommandsElsewhereAnswerOnlyInTheOwnersChat(t *testing.T) {
	t.Parallel()
	for name, open := range map[string]func(testing.TB, ...watest.GroupOption) *room{"own": ownNumber, "dedicated": dedicatedNumber} {
		t.Run(name, func(t *testing.T) {
			r := open(t).Start()
			members := []*watest.Member{r.Dana}
			if r.Owner != r.WhatsApp.Phone() {
				members = append(members, r.Owner)
			}
			choir := r.WhatsApp.NewGroup("Choir", watest.Members(members...))
			r.Dana.Says(choir, "!allow")
			asked := r.Owner.Says(choir, "!id")
			contains(t, r.OwnerChat().Next().Text, choir.JID().String())
			asked.Resend()
			r.Owner.Says(choir, "!off")
			contains(t, r.OwnerChat().Next().Text, "I don't listen in Choir")
			r.Owner.Says(choir, "@claude allow")
			contains(t, r.OwnerChat().Next().Text, "I now listen in Choir")
			equal(t, "posts in the group", len(choir.Posts()), 0)

			lacks(t, r.Commands("!groups"), "Choir")
			contains(t, r.OwnerChat().Next().Text, "Choir", "Book club")

			contains(t, r.CommandsDirectly("!off book club"), "off in Book club")
			r.ReplyTo(r.Dana.Says(choir, "@claude hello"))
			contains(t, r.CommandsDirectly("!off"), "in every group")
			contains(t, r.CommandsDirectly("!on nowhere"), "No listed group")
			equal(t, "off", r.Status().Groups[1].Off, true)

			set(r.install, "bot.mode", "observe")
			r.Owner.Says(choir, "!status")
			contains(t, r.OwnerChat().Next().Text, "Choir: observing")
			equal(t, "posts in the group", len(choir.Posts()), 1)
		})
	}
}

func TestWhatTheOwnerTypesToAFriendIsNoCommand(t *testing.T) {
	r := ownNumber(t).Start()
	r.Owner.Says(r.Dana.Direct(), "!off")
	r.Owner.Says(r.OwnerChat(), "off")
	r.ExpectSilence()
	equal(t, "posts", len(r.WhatsApp.Posts()), 1)
}
