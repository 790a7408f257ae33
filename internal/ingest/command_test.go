package ingest

import (
	"os"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
)

func TestWhoMayCommand(t *testing.T) {
	scenarios{
		"the owner, by account and not by name": func(r *rig) {
			impostor := chat.Person{LID: "966", Phone: "15550100066", Name: owner().Name}
			r.decides(chat.NotAnOwner, r.message(impostor, "@claude off"))
			r.receive(r.inChat(chat.PhoneAddress(impostor.Phone), impostor, "!off"))
			r.wantNoPosts()
			r.decides(chat.Command, r.message(owner(), "@claude off"))
			r.takeReply(r.address, "I'm off here")
			r.refusesSilently(chat.SwitchedOff)
			r.decides(chat.Command, r.message(owner(), "!on"))
			r.takeReply(r.address, "I'm on here")
		},
		"nobody who is known only by a name": func(r *rig) {
			r.decides(chat.NotAnOwner, r.message(chat.Person{Name: "Dana"}, "!forget me"))
			r.wantNoPosts()
		},
		"not the owner, if the command is stale": func(r *rig) {
			late := r.message(owner(), "!off")
			r.clock.Advance(r.bot.StaleAfter + time.Second)
			r.decides(chat.Stale, late)
			r.decides(chat.Queued, r.message(dana(), "@claude still on?"))
		},
		"not a member who means a verb as a question": func(r *rig) {
			r.decides(chat.Queued, r.message(dana(), "@claude why"))
			r.decides(chat.Queued, r.message(owner(), "@claude off the top of your head, who won?"))
			r.decides(chat.Command, r.message(owner(), "@claude why"))
		},
		"any member for help, under the cooldown": func(r *rig) {
			r.bot.Cooldown = time.Hour
			r.decides(chat.Command, r.message(dana(), "!help"))
			r.takeReply(r.address, "!forget me")
			r.decides(chat.Cooldown, r.message(dana(), "@claude help"))
			r.takeReply(r.address, "⏳")
			r.decides(chat.Command, r.message(dana(), "!cancel reminder"))
			r.wantQuestions(0)
		},
		"any member about their own data, with only the replies limited": func(r *rig) {
			r.bot.Cooldown = time.Hour
			for range maxPersonalReplies {
				r.decides(chat.Command, r.message(dana(), "!opt in"))
				r.takeReply(r.address, "again")
			}
			r.decides(chat.Command, r.message(dana(), "!opt out"))
			r.wantNoPosts()
			r.decides(chat.OptedOut, r.message(dana(), "@claude did that work?"))
		},
		"only the member who was asked, to confirm forgetting": func(r *rig) {
			r.receive(r.message(omer(), "his words"))
			r.receive(r.message(dana(), "!forget me"))
			asked := r.takeReply(r.address, "Erase everything")
			r.decides(chat.Acknowledgement, r.replyTo(asked, omer(), "ok"))
			r.decides(chat.Command, r.replyTo(asked, dana(), "yes"))
			r.takeReply(r.address, "Done")
			r.wantHistory("his words", "ok")
		},
	}.run(t)
}

// inChat is a message in another chat than the listed group.
func (r *rig) inChat(address chat.Address, sender chat.Person, text string) chat.Message {
	message := r.message(sender, text)
	message.Chat = address
	return message
}

func TestAChatThatIsNotListed(t *testing.T) {
	const choir chat.Address = "120363999@g.us"
	ownerChat := chat.PhoneAddress(owner().Phone)
	scenarios{
		"is neither stored nor answered": func(r *rig) {
			r.receive(r.inChat(choir, owner(), "@claude a question"))
			r.receive(r.inChat(chat.PhoneAddress(dana().Phone), dana(), "!off"))
			r.wantNoPosts()
			last, err := r.db.LastMessageID(r.t.Context())
			r.must(err)
			if last != 0 {
				r.t.Error("a message was stored")
			}
		},
		"becomes listed by an owner's command, and not by a member's": func(r *rig) {
			isListed := func() bool {
				settings, err := os.ReadFile(r.inbox.Home.Settings())
				r.must(err)
				return strings.Contains(string(settings), string(choir))
			}
			r.receive(r.inChat(choir, dana(), "!allow"))
			r.wantNoPosts()
			if isListed() {
				r.t.Fatal("a member listed the group")
			}
			r.receive(r.inChat(choir, owner(), "!allow"))
			r.takeReply(ownerChat, "I now listen")
			if !isListed() {
				r.t.Error("the owner could not list the group")
			}
		},
		"takes an owner's command once, and replies in the owner's chat": func(r *rig) {
			typed := r.inChat(choir, owner(), "!id")
			r.receive(typed)
			r.takeReply(ownerChat, string(choir))
			r.receive(typed)
			r.wantNoPosts()
		},
		"gives a hint for a mistyped command, once a minute": func(r *rig) {
			r.clock.Advance(r.clock.Now().Truncate(time.Minute).Add(time.Minute).Sub(r.clock.Now()))
			r.receive(r.inChat(ownerChat, owner(), "!stauts"))
			r.receive(r.inChat(ownerChat, owner(), "!stauts"))
			r.takeReply(ownerChat, "!help")
		},
		"takes no command from the owner's chat with a friend, or from their notes": func(r *rig) {
			r.settings.WhatsApp.OwnNumber = true
			notes := chat.PhoneAddress(account().Phone)
			r.receive(r.inChat(chat.PhoneAddress(dana().Phone), account(), "!off"))
			r.receive(r.inChat(notes, account(), "off"))
			r.wantNoPosts()
			r.receive(r.inChat(notes, account(), "!status"))
			r.takeReply(notes, ": on.")
		},
	}.run(t)
}
