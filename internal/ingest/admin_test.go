package ingest

import (
	"context"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
)

// hasAdmins turns admin_commands on, in a group of Dana, Omer and the owner.
func (r *rig) hasAdmins(admins ...chat.Person) {
	r.bot.AdminCommands = true
	room := chat.Room{Address: r.address}
	for _, person := range []chat.Person{dana(), omer(), owner()} {
		participant := chat.Participant{Person: person}
		for _, admin := range admins {
			participant.Admin = participant.Admin || admin.Is(person)
		}
		room.Members = append(room.Members, participant)
	}
	r.setRoom(room)
	r.write(func(ctx context.Context, tx *store.Tx) error { return tx.SetRoomMembers(ctx, room, false) })
}

// commands has someone type a command in the group, and wants its only reply there with these words.
func (r *rig) commands(sender chat.Person, text, words string) string {
	r.t.Helper()
	r.decides(chat.Command, r.message(sender, text))
	return r.takeReply(r.address, words).Text
}

func (r *rig) lacks(text string, unwanted ...string) {
	r.t.Helper()
	for _, words := range unwanted {
		if strings.Contains(text, words) {
			r.t.Errorf("%q should not have %q", text, words)
		}
	}
}

func TestWhichCommandsAnAdminHas(t *testing.T) {
	scenarios{
		"six, and only with the setting": func(r *rig) {
			r.hasAdmins(dana())
			help := r.commands(dana(), "!help", "For admins")
			for _, text := range []string{"!off", "!on", "!mute", "!unmute", "!status", "!why"} {
				r.decides(chat.NotAnOwner, r.message(omer(), text))
				r.commands(dana(), text, "")
				if !strings.Contains(help, text) {
					r.t.Errorf("the help lacks %s", text)
				}
			}
			for _, text := range []string{"!stats", "!sarcasm", "!reset-cap", "!id", "!groups", "!allow"} {
				r.decides(chat.NotAnOwner, r.message(dana(), text))
				r.lacks(help, text)
			}
			r.lacks(r.commands(omer(), "!help", "!forget me"), "!off")
			r.commands(dana(), "@claude why", "that command is for owners")

			r.bot.AdminCommands = false
			r.decides(chat.NotAnOwner, r.message(dana(), "!off"))
			r.decides(chat.Queued, r.message(dana(), "@claude why"))
			r.lacks(r.commands(dana(), "!help", "!forget me"), "!off")
		},
		"none by a name, or in another chat": func(r *rig) {
			r.hasAdmins(dana())
			r.decides(chat.NotAnOwner, r.message(chat.Person{Name: "Dana"}, "!off"))
			r.receive(r.inChat(chat.PhoneAddress(dana().Phone), dana(), "!status"))
			r.receive(r.inChat("120363999@g.us", dana(), "!status"))
			r.wantNoPosts()
		},
		"none in an observed group": func(r *rig) {
			r.hasAdmins(dana())
			r.bot.Mode = config.ModeObserve
			r.decides(chat.Observing, r.message(dana(), "!off"))
			r.wantNoPosts()
		},
		"a status that tells nothing of the computer": func(r *rig) {
			r.hasAdmins(dana())
			uptime, group, _ := strings.Cut(r.commands(owner(), "!status", "\n"), "\n")
			r.lacks(r.commands(dana(), "!status", strings.Split(group, ".")[0]), strings.TrimPrefix(uptime, r.bot.Prefix))
		},
		"reports under the throttles, and switches with their replies limited": func(r *rig) {
			r.hasAdmins(dana())
			r.bot.Cooldown = time.Hour
			for range maxSwitchReplies - 1 {
				r.commands(dana(), "!on", "I'm on")
			}
			r.commands(dana(), "!status", ": on")
			r.decides(chat.Cooldown, r.message(dana(), "!status"))
			r.takePosts()
			r.decides(chat.Command, r.message(dana(), "!off"))
			r.wantNoPosts()
			r.decides(chat.SwitchedOff, r.message(omer(), "@claude hello?"))
		},
	}.run(t)
}

func TestAnAdminsSwitch(t *testing.T) {
	ownerChat := chat.PhoneAddress(owner().Phone)
	scenarios{
		"is undone by any admin, and by the owner": func(r *rig) {
			r.hasAdmins(dana(), omer())
			r.commands(dana(), "!off", "I'm off here")
			r.refusesSilently(chat.SwitchedOff)
			r.commands(owner(), "!status", "Switched off by Dana.")
			r.commands(omer(), "!on", "I'm on here")
			r.commands(omer(), "!mute 2h", "paused")
			r.refusesSilently(chat.SwitchedOff)
			r.receive(r.inChat(ownerChat, owner(), "!on"))
			r.takeReply(ownerChat, "I stay off")
			r.commands(owner(), "!on", "I'm on here")
			r.lacks(r.commands(owner(), "!status", ": on"), "Switched off")
		},
		"doesn't undo the owner's in the group": func(r *rig) {
			r.hasAdmins(dana())
			r.commands(dana(), "!off", "I'm off here")
			r.commands(owner(), "!off", "I'm off here")
			for _, text := range []string{"!on", "!unmute", "!mute 1m", "!status"} {
				r.decides(chat.SwitchedOff, r.message(dana(), text))
			}
			r.wantNoPosts()
		},
		"doesn't undo the owner's for all groups": func(r *rig) {
			r.hasAdmins(dana())
			r.receive(r.inChat(ownerChat, owner(), "!mute 1h"))
			r.takeReply(ownerChat, "every group")
			r.decides(chat.SwitchedOff, r.message(dana(), "!on"))
			r.refusesSilently(chat.SwitchedOff)
			r.clock.Advance(time.Hour)
			r.commands(dana(), "!on", "I'm on here")
		},
	}.run(t)
}

func TestAnAdminsMute(t *testing.T) {
	scenarios{
		"silences a member, by name after the trigger too": func(r *rig) {
			r.hasAdmins(dana())
			r.decides(chat.Queued, r.message(omer(), "@claude mute Dana"))
			r.decides(chat.Queued, r.message(dana(), "@claude mute swans are which colour?"))
			r.commands(dana(), "@claude mute Omer 2h", "Omer until")
			r.decides(chat.Muted, r.message(omer(), "@claude hello?"))
			r.commands(dana(), "!unmute Omer", "Omer can call me again")
			r.decides(chat.Queued, r.message(omer(), "@claude hello?"))
		},
		"doesn't reach an owner": func(r *rig) {
			r.hasAdmins(dana())
			r.commands(dana(), "!mute Noa", "can't mute an owner")
			r.decides(chat.Queued, r.message(owner(), "@claude hello?"))
		},
		"doesn't change the owner's, while that lasts": func(r *rig) {
			r.hasAdmins(dana(), omer())
			r.commands(dana(), "!mute Omer", "Omer")
			r.commands(owner(), "!mute Omer 1h", "Omer until")
			r.decides(chat.Muted, r.message(omer(), "!unmute Omer"))
			r.commands(dana(), "!unmute Omer", "only an owner")
			r.commands(dana(), "!mute Omer 1m", "only an owner")
			r.clock.Advance(time.Hour)
			r.commands(dana(), "!mute Omer", "until you unmute")
		},
	}.run(t)
}
