package whatsapp

import (
	"context"
	"fmt"
	"sync"
	"time"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/types"

	"beckon/internal/chat"
)

// roomCache holds the account's groups, so that a change to one needs no query. WhatsApp limits queries by
// rules that it does not publish.
type roomCache struct {
	// mu is held from asking for the list until it is delivered, so that an old list can't undo a later change.
	mu     sync.Mutex
	groups map[types.JID]*types.GroupInfo
	// asked is when WhatsApp was last asked for the list.
	asked time.Time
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

// listRoomsIfDue calls listRooms, unless that was tried a short time ago. If the rooms still need listing,
// the returned channel fires when it is time to call again. Otherwise it is nil.
func (l *Link) listRoomsIfDue(ctx context.Context) <-chan time.Time {
	if wait := l.timing.rooms - time.Since(l.rooms.lastAsked()); wait > 0 {
		return time.After(wait)
	}
	err := l.listRooms(ctx)
	if ctx.Err() != nil {
		return nil
	}
	if err != nil {
		l.log.Warn("will try again to list the groups", "error", errorSummary(err))
		return time.After(l.timing.rooms)
	}
	return nil
}

// listRooms asks WhatsApp for all of the account's groups, caches them and passes them to Events.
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

func roomOf(ctx context.Context, people directory, group *types.GroupInfo) chat.Room {
	room := chat.Room{
		Address: chat.Address(group.JID.String()), Name: group.Name,
		AdminsOnly: group.IsAnnounce, Locked: group.IsLocked, Announcements: isAnnouncementGroup(group),
	}
	if !group.LinkedParentJID.IsEmpty() {
		room.Community = chat.Address(group.LinkedParentJID.String())
	}
	if group.IsEphemeral {
		room.Lifetime = time.Duration(group.DisappearingTimer) * time.Second
	}
	for _, member := range group.Participants {
		if p := people.member(ctx, member.JID, member.LID, member.PhoneNumber); p.HasAccount() {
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

// formOf returns a chat's form. It asks WhatsApp about a group that is not in the cache.
func (l *Link) formOf(ctx context.Context, client *whatsmeow.Client, to types.JID) (chatForm, error) {
	if to.Server != types.GroupServer {
		// The library addresses every direct chat by LID.
		return chatForm{addressing: types.AddressingModeLID}, nil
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
