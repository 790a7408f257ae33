package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/daemon"
	"beckon/internal/store"
)

// currentRooms returns the account's groups, as up to date as they can be had.
func (s *session) currentRooms(ctx context.Context) ([]store.Room, error) {
	core, err := s.open(ctx)
	if err != nil {
		return nil, err
	}
	if core.Settings.Current().WhatsApp.Enabled {
		if err := s.refreshRooms(ctx); err != nil {
			fmt.Fprintf(s.errOut, "beckon: using the groups as last seen: %s\n", err)
		}
	}
	return core.DB.Rooms(ctx)
}

// refreshRooms asks WhatsApp for the account's groups, unless a running bot keeps them up to date already.
func (s *session) refreshRooms(ctx context.Context) error {
	bot, err := s.claimLink(ctx)
	if errors.Is(err, daemon.ErrRunning) {
		return nil
	}
	if err != nil {
		return err
	}
	if !bot.Link.Linked() {
		return nil
	}
	return syncRooms(ctx, bot)
}

// syncRooms has the link read the account's groups from WhatsApp into the store.
func syncRooms(ctx context.Context, bot *daemon.Bot) error {
	ctx, cancel := context.WithTimeout(ctx, syncTimeout)
	defer cancel()
	return bot.Link.Sync(ctx)
}

// findRoom returns the one room that the owner means by an id, a name or a part of a name.
func findRoom(rooms []store.Room, wanted string) (store.Room, error) {
	if len(rooms) == 0 {
		return store.Room{}, errors.New(
			`no groups are known; link a number with "beckon login", and add it to the group`)
	}
	matches := matchingRooms(rooms, wanted)
	switch len(matches) {
	case 0:
		return store.Room{}, fmt.Errorf(`the account is in no group called %q; "beckon groups" lists them`, wanted)
	case 1:
		return matches[0], nil
	}
	choices := make([]string, len(matches))
	for i, room := range matches {
		choices[i] = fmt.Sprintf("%s (%s)", oneLine(room.Name), room.Address)
	}
	return store.Room{}, fmt.Errorf("%q fits several groups, so give one's id: %s", wanted, strings.Join(choices, ", "))
}

// matchingRooms returns the rooms with this id or whole name. If there are none, it returns those whose name
// contains it.
func matchingRooms(rooms []store.Room, wanted string) []store.Room {
	wantedName := strings.ToLower(oneLine(wanted))
	var exact, partial []store.Room
	for _, room := range rooms {
		name := strings.ToLower(room.Name)
		switch {
		case room.Address == chat.Address(wanted), oneLine(name) == wantedName:
			exact = append(exact, room)
		case wantedName != "" && strings.Contains(name, wantedName):
			partial = append(partial, room)
		}
	}
	if len(exact) > 0 {
		return exact
	}
	return partial
}
