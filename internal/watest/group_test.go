package watest_test

import (
	"errors"
	"testing"
	"time"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/types"
	"go.mau.fi/whatsmeow/types/events"

	"beckon/internal/watest"
)

func TestGroupInfo(t *testing.T) {
	t.Parallel()
	r := newRoom(t, watest.Timer(24*time.Hour))
	r.srv.NewGroup("Elsewhere", watest.WithoutAccount())

	groups, err := r.GetJoinedGroups(t.Context())
	check(t, err)
	equal(t, "groups", len(groups), 1)
	info := groups[0]
	equal(t, "JID", info.JID, r.club.JID())
	equal(t, "name", info.Name, "Book club")
	equal(t, "timer", info.DisappearingTimer, 86400)
	equal(t, "participants", info.Participants, []types.GroupParticipant{
		{JID: r.dana.LID(), LID: r.dana.LID(), IsAdmin: true},
		{JID: r.omer.LID(), LID: r.omer.LID()},
		{JID: r.srv.Phone().LID(), LID: r.srv.Phone().LID()},
	})

	_, err = r.GetGroupInfo(t.Context(), types.NewJID("1", types.GroupServer))
	equal(t, "unknown group is not found", errors.Is(err, whatsmeow.ErrGroupNotFound), true)
}

func TestGroupChanges(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	noa := r.srv.NewMember("Noa", "15550100004")
	justNoa := []types.JID{noa.LID()}
	change := func(receipt *watest.Receipt) *events.GroupInfo {
		receipt.WaitConfirmed()
		return next[*events.GroupInfo](r.client)
	}

	equal(t, "name", change(r.club.Rename("Books")).Name.Name, "Books")
	equal(t, "timer", change(r.club.SetTimer(time.Hour)).Ephemeral.DisappearingTimer, 3600)
	equal(t, "timer on", change(r.club.SetTimer(0)).Ephemeral.IsEphemeral, false)
	equal(t, "joined", change(r.club.Add(noa)).Join, justNoa)
	equal(t, "promoted", change(r.club.Promote(noa)).Promote, justNoa)
	equal(t, "demoted", change(r.club.Demote(noa)).Demote, justNoa)
	equal(t, "left", change(r.club.Remove(noa)).Leave, justNoa)
}

func TestAccountRemovedAndAddedAgain(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	check(t, r.say(r.club.JID(), "while in"))
	r.club.Remove(r.srv.Phone()).WaitConfirmed()
	_, err := r.GetGroupInfo(t.Context(), r.club.JID())
	equal(t, "not in the group", errors.Is(err, whatsmeow.ErrNotInGroup), true)
	equal(t, "send is refused", errors.Is(r.say(r.club.JID(), "while out"), whatsmeow.ErrServerReturnedError), true)
	r.dana.Says(r.club, "unheard")

	r.club.Add(r.srv.Phone())
	equal(t, "joined", next[*events.JoinedGroup](r.client).Name, "Book club")
	r.dana.Says(r.club, "welcome back")
	equal(t, "text", text(r.nextMessage().Message), "welcome back")
}
