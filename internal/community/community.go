// Package community decides which announcement group a group may read. It goes by how WhatsApp links the groups, and
// never by their names, which members can choose.
package community

import (
	"context"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
)

// Obstacle is why a group couldn't read announcements, even with read_announcements on.
type Obstacle string

// The obstacles.
const (
	NoObstacle          Obstacle = ""
	NoCommunity         Obstacle = "it is in no community"
	IsAnnouncementGroup Obstacle = "it is the announcement group itself"
	NotAMember          Obstacle = "the account is not in its community's announcement group"
	Unlisted            Obstacle = "its community's announcement group is not listed"
	RecallIsOff         Obstacle = "its community's announcement group has recall = false"
)

// AnnouncementGroup returns the announcement group of a community, if that is among the account's rooms.
func AnnouncementGroup(rooms []store.Room, community chat.Address) (store.Room, bool) {
	i := slices.IndexFunc(rooms, func(r store.Room) bool { return r.Announcements && r.Community == community })
	if community == "" || i < 0 {
		return store.Room{}, false
	}
	return rooms[i], true
}

// SourceFor returns the announcement group that a group would read, and what stands in the way. The room is zero
// unless the obstacle is one that the settings can remove, or there is none.
func SourceFor(rooms []store.Room, settings *config.Settings, reader chat.Address) (store.Room, Obstacle) {
	i := slices.IndexFunc(rooms, func(r store.Room) bool { return r.Address == reader })
	if i < 0 || rooms[i].Community == "" {
		return store.Room{}, NoCommunity
	}
	if rooms[i].Announcements {
		return store.Room{}, IsAnnouncementGroup
	}
	source, found := AnnouncementGroup(rooms, rooms[i].Community)
	if !found {
		return store.Room{}, NotAMember
	}
	listed, isListed := settings.Listed(source.Address)
	if !isListed {
		return source, Unlisted
	}
	if !listed.Bot.Recall {
		return source, RecallIsOff
	}
	return source, NoObstacle
}

// Reads reports whether a group reads its community's announcements now.
func Reads(rooms []store.Room, settings *config.Settings, reader chat.Address) bool {
	_, obstacle := SourceFor(rooms, settings, reader)
	return isSwitchedOn(settings, reader) && obstacle == NoObstacle
}

// IsWorthOffering reports whether a group doesn't read its community's announcements, and listing their group and
// switching the setting on would be enough.
func IsWorthOffering(rooms []store.Room, settings *config.Settings, reader chat.Address) bool {
	_, obstacle := SourceFor(rooms, settings, reader)
	bot := settings.Bot
	if listed, isListed := settings.Listed(reader); isListed {
		bot = listed.Bot
	}
	return obstacle == Unlisted || obstacle == NoObstacle && !bot.ReadAnnouncements
}

func isSwitchedOn(settings *config.Settings, reader chat.Address) bool {
	listed, isListed := settings.Listed(reader)
	return isListed && listed.Bot.ReadAnnouncements
}

// ReadBy returns the stored announcement group that a stored group reads now, or zero.
func ReadBy(
	ctx context.Context, db store.Reader, settings *config.Settings, reader chat.GroupID,
) (chat.GroupID, error) {
	group, err := db.Group(ctx, reader)
	if err != nil {
		return 0, err
	}
	if !isSwitchedOn(settings, group.Address) {
		return 0, nil
	}
	rooms, err := db.Rooms(ctx)
	if err != nil {
		return 0, err
	}
	source, obstacle := SourceFor(rooms, settings, group.Address)
	if obstacle != NoObstacle {
		return 0, nil
	}
	stored, _, err := db.FindGroup(ctx, source.Name, source.Address)
	if err != nil {
		return 0, err
	}
	if stored.Address != source.Address {
		// This is an imported history that only has the same name.
		return 0, nil
	}
	return stored.ID, nil
}

// EndedReadership finds a group whose history still has answers that repeat announcements which it may no longer
// read. It looks at one reader, or at store.AllGroups.
func EndedReadership(
	ctx context.Context, db store.Reader, settings *config.Settings, reader chat.GroupID,
) (store.Readership, bool, error) {
	readerships, err := db.Readerships(ctx, reader)
	if err != nil {
		return store.Readership{}, false, err
	}
	for _, readership := range readerships {
		source, err := ReadBy(ctx, db, settings, readership.Reader)
		if err != nil {
			return store.Readership{}, false, err
		}
		if source != readership.Source {
			return readership, true, nil
		}
	}
	return store.Readership{}, false, nil
}
