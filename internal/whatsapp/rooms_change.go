package whatsapp

import (
	"context"
	"slices"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/types"
	"go.mau.fi/whatsmeow/types/events"

	"beckon/internal/chat"
)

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
	if err := l.applyLinkChanges(ctx, people, change); err != nil {
		return err
	}
	group, known := l.rooms.groups[change.JID]
	if !known {
		raise(l.signals.roomsStale)
		return l.reportDemoted(ctx, people, change)
	}
	changesRoom := applyGroupChange(ctx, people, group, change)
	if !changesRoom || !holdsMessages(group) {
		return nil
	}
	return l.events.Room(ctx, roomOf(ctx, people, group))
}

// reportDemoted passes on who was demoted or has left. The backlog can arrive before the list of groups, and their
// next message in it must not find them among the admins that were stored before the link went down.
func (l *Link) reportDemoted(ctx context.Context, people directory, change *events.GroupInfo) error {
	var demoted []chat.Person
	for _, jid := range slices.Concat(change.Demote, change.Leave) {
		demoted = append(demoted, people.person(ctx, jid))
	}
	if len(demoted) == 0 {
		return nil
	}
	return l.events.Demoted(ctx, chat.Address(change.JID.String()), demoted)
}

// applyGroupChange updates group, and reports whether the change is to something that a chat.Room holds.
// Applying a change twice, as a redelivery does, is harmless.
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
	if change.Locked != nil {
		group.GroupLocked = *change.Locked
	}
	applyMemberChanges(ctx, people, group, change)

	changesSettings := change.Name != nil || change.Ephemeral != nil || change.Announce != nil || change.Locked != nil
	changesMembers := len(change.Join)+len(change.Leave)+len(change.Promote)+len(change.Demote) > 0
	return changesSettings || changesMembers
}

func applyMemberChanges(ctx context.Context, people directory, group *types.GroupInfo, change *events.GroupInfo) {
	for _, jid := range change.Join {
		if !slices.ContainsFunc(group.Participants, matchMember(people.person(ctx, jid))) {
			group.Participants = append(group.Participants, types.GroupParticipant{JID: jid.ToNonAD()})
		}
	}
	for _, jid := range change.Leave {
		group.Participants = slices.DeleteFunc(group.Participants, matchMember(people.person(ctx, jid)))
	}
	for _, jid := range change.Promote {
		setAdmin(group, people.person(ctx, jid), true)
	}
	for _, jid := range change.Demote {
		setAdmin(group, people.person(ctx, jid), false)
	}
}

func setAdmin(group *types.GroupInfo, person chat.Person, isAdmin bool) {
	if i := slices.IndexFunc(group.Participants, matchMember(person)); i >= 0 {
		group.Participants[i].IsAdmin = isAdmin
	}
}

// matchMember returns a test for whether a member is this person. It compares both the LID and the number,
// because a change may name a member by one where the list had the other.
func matchMember(person chat.Person) func(types.GroupParticipant) bool {
	return func(member types.GroupParticipant) bool {
		for _, address := range []types.JID{member.JID, member.LID, member.PhoneNumber} {
			if address.User != "" && (address == lidJID(person) || address == phoneJID(person)) {
				return true
			}
		}
		return false
	}
}
