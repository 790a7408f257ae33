package whatsapp

import (
	"context"

	"go.mau.fi/whatsmeow/types"
	"go.mau.fi/whatsmeow/types/events"
)

// applyLinkChanges records that a group was unlinked from a community, or linked to one. The caller holds the cache's
// lock.
func (l *Link) applyLinkChanges(ctx context.Context, people directory, change *events.GroupInfo) error {
	if change.Unlink == nil && change.Link == nil {
		return nil
	}
	// A link decides what a group may read, so WhatsApp's own list is asked for too.
	raise(l.signals.roomsStale)
	if change.Unlink != nil {
		group, community := l.rooms.endsOfLink(change.JID, change.Unlink)
		// A group that moves between communities may be told of the new one first. One with no community is
		// reported again, since a redelivery may follow a failure to record it.
		if group != nil && (group.LinkedParentJID == community || group.LinkedParentJID.IsEmpty()) {
			group.LinkedParentJID = types.EmptyJID
			if err := l.events.Room(ctx, roomOf(ctx, people, group)); err != nil {
				return err
			}
		}
	}
	if change.Link == nil {
		return nil
	}
	group, community := l.rooms.endsOfLink(change.JID, change.Link)
	if group == nil {
		return nil
	}
	group.LinkedParentJID = community
	return l.events.Room(ctx, roomOf(ctx, people, group))
}

// endsOfLink returns the group and the community that a change is about. WhatsApp may tell of it in the group, in
// the community, or in another of the community's groups. The group is nil if either end is unknown.
func (c *roomCache) endsOfLink(toldIn types.JID, change *types.GroupLinkChange) (*types.GroupInfo, types.JID) {
	switch change.Type {
	case types.GroupLinkChangeTypeParent:
		return c.groups[toldIn], change.Group.JID
	case types.GroupLinkChangeTypeSub:
		return c.groups[change.Group.JID], toldIn
	case types.GroupLinkChangeTypeSibling:
		if sibling, known := c.groups[toldIn]; known && !sibling.LinkedParentJID.IsEmpty() {
			return c.groups[change.Group.JID], sibling.LinkedParentJID
		}
	}
	return nil, types.EmptyJID
}
