package whatsapp

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/types"
	"go.mau.fi/whatsmeow/types/events"

	"beckon/internal/chat"
)

// roomCache holds the account's groups, so that a change costs no query: WhatsApp limits those by
// rules that it does not publish.
type roomCache struct {
	// mu is held from asking for the list until it is delivered, so that it can't undo a later change.
	mu     sync.Mutex
	groups map[types.JID]*types.GroupInfo
	asked  time.Time
}

func (c *roomCache) clear() {
	c.mu.Lock()
	defer c.mu.Unlock()
	clear(c.groups)
	c.asked = time.Time{}
}

func (c *roomCache) lastAsked() time.Time {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.asked
}

// listRoomsIfDue delivers Rooms unless that was tried only just now. If it is still owed, the
// channel says when to call again.
func (l *Link) listRoomsIfDue(ctx context.Context) <-chan time.Time {
	if wait := l.timing.rooms - time.Since(l.rooms.lastAsked()); wait > 0 {
		return time.After(wait)
	}
	if err := l.listRooms(ctx); err != nil && ctx.Err() == nil {
		l.log.Warn("will try again to list the groups", "error", errorSummary(err))
		return time.After(l.timing.rooms)
	}
	return nil
}

func (l *Link) listRooms(ctx context.Context) error {
	l.rooms.mu.Lock()
	defer l.rooms.mu.Unlock()
	ctx, cancel := context.WithTimeout(ctx, l.timing.query)
	defer cancel()
	l.rooms.asked = time.Now()
	drain(l.signals.roomsStale)

	client := l.client.Load()
	people := directoryOf(client.Store)
	groups, err := client.GetJoinedGroups(ctx)
	if err != nil {
		return fmt.Errorf("list the groups: %w", err)
	}
	clear(l.rooms.groups)
	rooms := make([]chat.Room, 0, len(groups))
	for _, group := range groups {
		l.rooms.groups[group.JID] = group
		if holdsMessages(group) {
			rooms = append(rooms, roomOf(ctx, people, group))
		}
	}
	if err := l.events.Rooms(ctx, rooms); err != nil {
		return fmt.Errorf("record the groups: %w", err)
	}
	return nil
}

// holdsMessages is false for a community, which is listed as a group under the same name as its
// announcement group.
func holdsMessages(group *types.GroupInfo) bool { return !group.IsParent }

func (l *Link) handleGroupJoin(ctx context.Context, client *whatsmeow.Client, group *types.GroupInfo) error {
	l.rooms.mu.Lock()
	defer l.rooms.mu.Unlock()
	l.rooms.groups[group.JID] = group
	if !holdsMessages(group) {
		return nil
	}
	return l.events.Room(ctx, roomOf(ctx, directoryOf(client.Store), group))
}

func (l *Link) handleGroupChange(ctx context.Context, client *whatsmeow.Client, change *events.GroupInfo) error {
	l.rooms.mu.Lock()
	defer l.rooms.mu.Unlock()
	people := directoryOf(client.Store)
	isAccount := func(jid types.JID) bool { return people.person(ctx, jid).Is(people.account) }
	if change.Delete != nil || slices.ContainsFunc(change.Leave, isAccount) {
		delete(l.rooms.groups, change.JID)
		return l.events.Left(ctx, chat.Address(change.JID.String()))
	}
	group, known := l.rooms.groups[change.JID]
	if !known {
		raise(l.signals.roomsStale)
		return nil
	}
	if !applyGroupChange(ctx, people, group, change) || !holdsMessages(group) {
		return nil
	}
	return l.events.Room(ctx, roomOf(ctx, people, group))
}

// applyGroupChange makes a change to group, and reports whether a Room would show it. Applying it again, as a
// redelivery does, changes nothing more.
func applyGroupChange(ctx context.Context, people directory, group *types.GroupInfo, change *events.GroupInfo) bool {
	if change.Name != nil {
		group.GroupName = *change.Name
	}
	if change.Ephemeral != nil {
		group.GroupEphemeral = *change.Ephemeral
	}
	if change.Announce != nil {
		group.GroupAnnounce = *change.Announce
	}
	// A notification may name a member in the other form than the list did.
	is := func(jid types.JID) func(types.GroupParticipant) bool {
		p := people.person(ctx, jid)
		return func(member types.GroupParticipant) bool {
			return slices.ContainsFunc([]types.JID{member.JID, member.LID, member.PhoneNumber}, func(address types.JID) bool {
				return address.User != "" && (address == lidJID(p) || address == phoneJID(p))
			})
		}
	}
	for _, jid := range change.Join {
		if !slices.ContainsFunc(group.Participants, is(jid)) {
			group.Participants = append(group.Participants, types.GroupParticipant{JID: jid.ToNonAD()})
		}
	}
	for _, jid := range change.Leave {
		group.Participants = slices.DeleteFunc(group.Participants, is(jid))
	}
	setAdmin := func(members []types.JID, admin bool) {
		for _, jid := range members {
			if i := slices.IndexFunc(group.Participants, is(jid)); i >= 0 {
				group.Participants[i].IsAdmin = admin
			}
		}
	}
	setAdmin(change.Promote, true)
	setAdmin(change.Demote, false)
	return change.Name != nil || change.Ephemeral != nil || change.Announce != nil ||
		len(change.Join)+len(change.Leave)+len(change.Promote)+len(change.Demote) > 0
}

func roomOf(ctx context.Context, people directory, group *types.GroupInfo) chat.Room {
	room := chat.Room{
		Address: chat.Address(group.JID.String()), Name: group.Name,
		AdminsOnly: group.IsAnnounce, Announcements: isAnnouncementGroup(group),
	}
	if group.IsEphemeral {
		room.Lifetime = time.Duration(group.DisappearingTimer) * time.Second
	}
	for _, member := range group.Participants {
		if p := people.person(ctx, member.JID, member.LID, member.PhoneNumber); p.HasAccount() {
			room.Members = append(room.Members, chat.Participant{Person: p, Admin: member.IsAdmin})
		}
	}
	return room
}

// chatForm is what decides how a message to a chat is written.
type chatForm struct {
	// addressing is the form in which the chat names its members.
	addressing    types.AddressingMode
	announcements bool
}

func (l *Link) formOf(ctx context.Context, client *whatsmeow.Client, to types.JID) (chatForm, error) {
	if to.Server != types.GroupServer {
		return chatForm{addressing: types.AddressingModeLID}, nil // The library readdresses every direct chat so.
	}
	l.rooms.mu.Lock()
	defer l.rooms.mu.Unlock()
	group, known := l.rooms.groups[to]
	if !known {
		var err error
		group, err = client.GetGroupInfo(ctx, to)
		if err != nil {
			return chatForm{}, fmt.Errorf("look up the group: %w", err)
		}
		l.rooms.groups[to] = group
	}
	return chatForm{addressing: group.AddressingMode, announcements: isAnnouncementGroup(group)}, nil
}
