package control

import (
	"slices"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
)

// Entry is a group that the account is in or that is listed. Its JSON is a public interface.
type Entry struct {
	Name    string       `json:"name"`
	ID      chat.Address `json:"id,omitempty"`
	Members int          `json:"members"`
	Listed  bool         `json:"listed"`
}

// Directory returns the listed groups, under the names that the settings give them, and then the other rooms.
func Directory(rooms []store.Room, settings *config.Settings) []Entry {
	entries := []Entry{}
	for _, group := range settings.Groups {
		entry := Entry{Name: group.Name, ID: group.Address, Listed: true}
		if i := slices.IndexFunc(rooms, func(r store.Room) bool { return r.Address == group.Address }); i >= 0 {
			entry.Members = rooms[i].Size
		}
		entries = append(entries, entry)
	}
	for _, room := range rooms {
		if _, listed := settings.Listed(room.Address); !listed {
			entries = append(entries, Entry{Name: room.Name, ID: room.Address, Members: room.Size})
		}
	}
	return entries
}
