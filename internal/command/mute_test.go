package command

import (
	"context"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

func newRigWithMembers(t *testing.T) *rig {
	r := newRig(t)
	room := chat.Room{Address: club}
	for _, person := range []chat.Person{
		{LID: "902", Phone: "447700900100", Name: "Dana"},
		{LID: "911", Phone: "972501234567", Name: "Dana M"},
		{LID: "912", Phone: "15550100012", Name: "Min Lee 🌸"},
		{LID: "913", Phone: "15550100013", Name: "Sam Hill"},
		{LID: "914", Phone: "79161234567", Name: "Sam Stone"},
		{LID: "915", Phone: "15550100015"},
	} {
		room.Members = append(room.Members, chat.Participant{Person: person})
	}
	r.setMembers(room)
	return r
}

func (r *rig) setMembers(room chat.Room) {
	r.write(func(ctx context.Context, tx *store.Tx) error {
		r.must(tx.SetRoom(ctx, room))
		return tx.SetRoomMembers(ctx, room, false)
	})
}

// takeSilenced says who is muted in Book club and whether the bot is off there, and undoes both.
func (r *rig) takeSilenced() string {
	var silenced []string
	note := func(who string, until time.Time) {
		if !until.Equal(store.Forever()) {
			who += " " + until.Sub(r.clock.Now()).String()
		}
		silenced = append(silenced, who)
	}
	r.write(func(ctx context.Context, tx *store.Tx) error {
		mutes, err := tx.Mutes(ctx, r.groups[club], tx.Now())
		r.must(err)
		for _, mute := range mutes {
			note(mute.LID, mute.Until)
			r.must(tx.SetMute(ctx, r.groups[club], mute.ID, time.Time{}))
		}
		offUntil, err := tx.OffUntil(ctx, r.groups[club])
		r.must(err)
		if offUntil.After(tx.Now()) {
			note("bot", offUntil)
		}
		return tx.SetOffUntil(ctx, r.groups[club], time.Time{})
	})
	return strings.Join(silenced, ", ")
}

func TestMutingByNameOrNumber(t *testing.T) {
	t.Parallel()
	r := newRigWithMembers(t)
	for _, test := range []struct {
		in                    chat.Address
		text, silenced, reply string
	}{
		{club, "!mute Dana 2h", "902 2h0m0s", "Dana until"},
		{club, "!mute 2h @dana", "902 2h0m0s", ""},
		{club, "!mute Dana M", "911", ""},
		{club, "!mute Dana M for half an hour", "911 30m0s", ""},
		{club, "!mute min lee", "912", ""},
		{club, "!mute Stone", "914", ""},
		{club, "!mute +44 7700 900100", "902", ""},
		{club, "!mute +44 (0)7700 900100 1h", "902 1h0m0s", ""},
		{club, "!mute 0044 7700 900100", "902", ""},
		{club, "!mute 07700 900100", "902", ""},
		{club, "!השתק 050-123-4567 לשעתיים", "911 2h0m0s", ""},
		{club, "!mute 8 916 123-45-67", "914", ""},
		{club, "!mute (555) 010-0015", "915", "Member "},

		{club, "!mute Sam", "", "several members: Sam Hill, Sam Stone."},
		{club, "!mute 1234567", "", "several members: Dana M, Sam Stone."},
		{club, "!mute +7700 900100", "", "no member"},
		{club, "!mute 100", "", "no member"},
		{club, "!mute Omer", "", "no member"},
		{club, "!mute Dana 400 days", "", "from a minute to a year"},
		{club, "!mute 366d", "", "from a minute to a year"},
		{club, "!mute 0m", "", "from a minute to a year"},
		{club, "!mute 365d", "bot 8760h0m0s", ""},
		{ownerChat, "!mute 60 weeks", "", "from a minute to a year"},
		{ownerChat, "!mute Book club 366d", "", "from a minute to a year"},
		{choir, "!mute Dana", "", "no member"},
		{work, "!mute Dana", "", "I don't listen"},

		{ownerChat, "!mute Book club Dana 2h", "902 2h0m0s", ""},
		{ownerChat, "!mute 2h Book club: Dana", "902 2h0m0s", ""},
		{ownerChat, "!mute Dana in book club for 2 hours", "902 2h0m0s", ""},
		{ownerChat, "!mute +1 555 010 0015 in Book club", "915", "+15550100015"},
		{ownerChat, "!mute Book club Sam", "", "Sam Hill (+15550100013), Sam Stone (+79161234567)"},
		{ownerChat, "!mute Dana", "", "put the group first"},
		{ownerChat, "!mute Book club", "bot", ""},
		{ownerChat, "!mute 2h Book club", "bot 2h0m0s", ""},
		{ownerChat, "!mute Book club 2h", "bot 2h0m0s", ""},
	} {
		r.ownerTypes(test.in, test.text, test.reply)
		if got := r.takeSilenced(); got != test.silenced {
			t.Errorf("%s silenced %q, want %q", test.text, got, test.silenced)
		}
	}
}

func TestUnmutingAMemberWhoHasLeft(t *testing.T) {
	t.Parallel()
	r := newRigWithMembers(t)
	r.ownerTypes(club, "!mute Dana", "Dana")
	r.setMembers(chat.Room{Address: club, Members: []chat.Participant{{Person: r.omer.Person}}})
	r.ownerTypes(ownerChat, "!unmute Book club 07700 900100", "Dana can call me again")
}

func TestANameIsFoundAmongTheSendersWhereNoMembersAreListed(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.addQuestion(r.omer, chat.NotCalled)
	r.ownerTypes(club, "!mute omer", "Omer until you unmute")
}
