package whatsapp

import (
	"testing"

	"go.mau.fi/whatsmeow/types"

	"beckon/internal/chat"
	"beckon/internal/watest"
)

func TestRoomsFollowTheirCommunity(t *testing.T) {
	r := newRig(t)
	news := r.srv.NewGroup("News", watest.Announcements())
	otherNews := r.srv.NewGroup("News", watest.Announcements())
	runners := r.srv.NewGroup("Runners", watest.InCommunityOf(news))
	r.pair().run()
	communities := map[chat.Address]chat.Address{}
	for _, room := range next(t, r.lists) {
		communities[room.Address] = room.Community
	}
	ours, other := communities[addressOf(news)], communities[addressOf(otherNews)]
	if ours == "" || ours == other || communities[addressOf(runners)] != ours {
		t.Fatalf("listed %v", communities)
	}
	expectRoom := func(group *watest.Group, community chat.Address) {
		t.Helper()
		if room := next(t, r.rooms); room.Address != addressOf(group) || room.Community != community {
			t.Fatalf("got %+v, want %s in %q", room, group.Name(), community)
		}
	}

	choir := r.srv.NewGroup("Choir", watest.InCommunityOf(news))
	expectRoom(choir, ours)

	for _, toldAs := range []types.GroupLinkChangeType{
		types.GroupLinkChangeTypeParent, types.GroupLinkChangeTypeSub, types.GroupLinkChangeTypeSibling,
	} {
		runners.UnlinkFrom(news, toldAs)
		expectRoom(runners, "")
		runners.LinkTo(news, toldAs)
		expectRoom(runners, ours)
	}

	runners.LinkTo(otherNews, types.GroupLinkChangeTypeParent)
	expectRoom(runners, other)
	runners.UnlinkFrom(news, types.GroupLinkChangeTypeSub)
	runners.Rename("Walkers")
	expectRoom(runners, other)
}
