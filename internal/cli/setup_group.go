package cli

import (
	"context"
	"fmt"
	"strconv"
	"time"

	"beckon/internal/daemon"
	"beckon/internal/store"
)

const setupPollInterval = 250 * time.Millisecond

// setUpGroup asks which of the account's groups the bot should hear, and lists it.
func (s *session) setUpGroup(ctx context.Context, bot *daemon.Bot) error {
	rooms, err := s.awaitRooms(ctx, bot)
	if err != nil {
		return err
	}
	s.printf("\nWhich group should the bot hear? It ignores every other chat.\n")
	for i, room := range rooms {
		s.printf("  %d. %s (%d members)\n", i+1, oneLine(room.Name), room.Size)
	}
	return s.ask(ctx, "The group's name or number", "", func(answer string) error {
		position, _ := strconv.Atoi(answer) // What isn't a number gives 0, and is taken for a name.
		if position >= 1 && position <= len(rooms) {
			answer = string(rooms[position-1].Address)
		}
		// The number may have joined another group since the list was printed.
		current, err := bot.DB.Rooms(ctx)
		if err != nil {
			return err
		}
		room, err := findRoom(current, answer)
		if err != nil {
			return err
		}
		return s.addRoomAndOfferAnnouncements(ctx, current, room, func(importedName string) (bool, error) {
			question := fmt.Sprintf("A chat was imported as %q. Is it this group's past?", oneLine(importedName))
			chosen, err := s.choose(ctx, question, "No, keep it from this group", "Yes, its members may ask about it")
			return chosen == 1, err
		})
	})
}

// awaitRooms returns the account's groups. If there are none, it waits for someone to add the number to one.
func (s *session) awaitRooms(ctx context.Context, bot *daemon.Bot) ([]store.Room, error) {
	if err := syncRooms(ctx, bot); err != nil {
		return nil, err
	}
	told := false
	for {
		rooms, err := bot.DB.Rooms(ctx)
		if err != nil {
			return nil, err
		}
		if len(rooms) > 0 {
			return rooms, nil
		}
		if !bot.Link.Linked() {
			return nil, bot.RequireLink(ctx)
		}
		if !told {
			s.printf("\nThis number is in no group yet. Add it to one from any phone; waiting...\n")
			told = true
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(setupPollInterval):
		}
	}
}
