package daemon

import (
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/markup"
	"beckon/internal/store"
)

const maxContactNameChars = 64

// memberKeeper stores who is in each listed group. It holds the other rooms' members only in memory, so that a group
// which is listed later needs no query to WhatsApp.
type memberKeeper struct {
	*Core
	// mu is held until a change is committed, so that an old list can't replace a later one.
	mu sync.Mutex
	// rooms is nil until the link has listed them.
	rooms map[chat.Address]chat.Room
	// followed are the settings by which the lists were last stored.
	followed *config.Settings
}

// StoreMembers stores who is in the groups that are listed now, for a set-up in which no worker runs to do that.
// If the link has yet to list the groups, it connects and asks for them.
func (b *Bot) StoreMembers(ctx context.Context) error {
	if !b.members.knowsRooms() {
		return b.Link.Sync(ctx)
	}
	return b.members.followSettings(ctx)
}

func (k *memberKeeper) knowsRooms() bool {
	k.mu.Lock()
	defer k.mu.Unlock()
	return k.rooms != nil
}

// setRooms takes these for all of the account's rooms.
func (k *memberKeeper) setRooms(ctx context.Context, rooms []chat.Room) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.rooms = map[chat.Address]chat.Room{}
	for _, room := range rooms {
		k.rooms[room.Address] = withPlainNames(room)
	}
	return k.storeAll(ctx, k.Settings.Current())
}

// setRoom takes a room as it is now. One that the account has left has no members.
func (k *memberKeeper) setRoom(ctx context.Context, room chat.Room) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	room = withPlainNames(room)
	if k.rooms != nil {
		k.rooms[room.Address] = room
	}
	settings := k.Settings.Current()
	if _, isListed := settings.Listed(room.Address); !isListed {
		return nil
	}
	return k.DB.Write(ctx, func(tx *store.Tx) error {
		return tx.SetRoomMembers(ctx, room, settings.WhatsApp.OwnNumber)
	})
}

// followSettings stores the lists again if the settings have changed, since other groups may be listed now.
func (k *memberKeeper) followSettings(ctx context.Context) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	settings := k.Settings.Current()
	if settings == k.followed {
		return nil
	}
	return k.storeAll(ctx, settings)
}

func (k *memberKeeper) work(ctx context.Context) (time.Time, error) {
	return time.Time{}, k.followSettings(ctx)
}

func (k *memberKeeper) storeAll(ctx context.Context, settings *config.Settings) error {
	k.followed = nil
	err := k.DB.Write(ctx, func(tx *store.Tx) error {
		if err := k.clearOutdated(ctx, tx, settings); err != nil {
			return err
		}
		for _, group := range settings.Groups {
			room, isKnown := k.rooms[group.Address]
			if !isKnown {
				continue
			}
			if err := tx.SetRoomMembers(ctx, room, settings.WhatsApp.OwnNumber); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	k.followed = settings
	return nil
}

// clearOutdated drops the lists of the groups that are no longer listed, or that the account has left.
func (k *memberKeeper) clearOutdated(ctx context.Context, tx *store.Tx, settings *config.Settings) error {
	stored, err := tx.RoomsWithMembers(ctx)
	if err != nil {
		return err
	}
	for _, address := range stored {
		_, isListed := settings.Listed(address)
		_, isKnown := k.rooms[address]
		hasLeft := k.rooms != nil && !isKnown
		if isListed && !hasLeft {
			continue
		}
		if err := tx.ClearRoomMembers(ctx, address); err != nil {
			return err
		}
	}
	return nil
}

// withPlainNames returns a room in which each member's name is one short line.
func withPlainNames(room chat.Room) chat.Room {
	room.Members = slices.Clone(room.Members)
	for i, member := range room.Members {
		room.Members[i].Name = markup.Cut(strings.Join(strings.Fields(member.Name), " "), maxContactNameChars)
	}
	return room
}
