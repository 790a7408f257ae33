package control

import (
	"cmp"
	"fmt"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/community"
	"beckon/internal/config"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

// Entry is a group that the account is in or that is listed. Its JSON is a public interface.
type Entry struct {
	Name    string       `json:"name"`
	ID      chat.Address `json:"id,omitempty"`
	Members int          `json:"members"`
	Listed  bool         `json:"listed"`
	// Community is the id of the community that the group belongs to, if any.
	Community chat.Address `json:"community,omitempty"`
	// CommunityName is the name of the community's announcement group, or the community's id if that isn't known.
	CommunityName       string `json:"community_name,omitempty"`
	IsAnnouncementGroup bool   `json:"announcement_group,omitempty"`
	// ReadsAnnouncements means that read_announcements is on, and has an effect.
	ReadsAnnouncements bool `json:"reads_announcements,omitempty"`
}

// Directory returns the listed groups, under the names that the settings give them, and then the other rooms.
func Directory(rooms []store.Room, settings *config.Settings) []Entry {
	entries := []Entry{}
	for _, group := range settings.Groups {
		entry := Entry{Name: group.Name, ID: group.Address, Listed: true}
		if i := slices.IndexFunc(rooms, func(r store.Room) bool { return r.Address == group.Address }); i >= 0 {
			entry.describeRoom(rooms[i], rooms)
			entry.ReadsAnnouncements = community.Reads(rooms, settings, group.Address)
		}
		entries = append(entries, entry)
	}
	for _, room := range rooms {
		if _, listed := settings.Listed(room.Address); !listed {
			entry := Entry{Name: room.Name, ID: room.Address}
			entry.describeRoom(room, rooms)
			entries = append(entries, entry)
		}
	}
	return entries
}

// describeRoom fills in what WhatsApp says of the entry's group.
func (e *Entry) describeRoom(room store.Room, all []store.Room) {
	e.Members = room.Size
	e.Community = room.Community
	e.IsAnnouncementGroup = room.Announcements
	announcements, _ := community.AnnouncementGroup(all, room.Community)
	e.CommunityName = cmp.Or(announcements.Name, string(room.Community))
}

// CommunityMarks names the entry's community and its part in it. It is empty for a group that is in none.
func (e Entry) CommunityMarks(say phrase.Commands) []string {
	if e.Community == "" {
		return nil
	}
	marks := []string{fmt.Sprintf(say.CommunityMark, e.CommunityName)}
	if e.IsAnnouncementGroup {
		marks = append(marks, say.AnnouncementGroupMark)
	}
	if e.ReadsAnnouncements {
		marks = append(marks, say.ReadsAnnouncementsMark)
	}
	return marks
}
