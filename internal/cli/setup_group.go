package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"beckon/internal/config"
	"beckon/internal/daemon"
	"beckon/internal/lazyregexp"
	"beckon/internal/setup"
	"beckon/internal/store"
)

const setupPollInterval = 250 * time.Millisecond

// setUpGroups asks which of the account's groups the bot should hear, and lists them.
func (s *session) setUpGroups(ctx context.Context, bot *daemon.Bot) error {
	rooms, err := s.awaitRooms(ctx, bot)
	if err != nil {
		return err
	}
	s.printf("\nWhich groups should the bot hear? It ignores every other chat. Put commas between several.\n")
	for i, offer := range setup.DescribeGroups(rooms) {
		s.printf("  %d. %s (%s)\n", i+1, oneLine(offer.Title()), oneLine(strings.Join(offer.Details(), ", ")))
	}
	var current, chosen []store.Room
	err = s.ask(ctx, "Each group's name or number", "", func(answer string) error {
		// The number may have joined another group since the list was printed.
		current, err = bot.DB.Rooms(ctx)
		if err != nil {
			return err
		}
		chosen, err = findChosenRooms(rooms, current, answer)
		return err
	})
	if err != nil {
		return err
	}
	for _, room := range chosen {
		if err := s.askAboutRoomAndAdd(ctx, current, room); err != nil {
			return err
		}
	}
	return nil
}

var spacedPositions = lazyregexp.New(`^[0-9, ]+$`)

// findChosenRooms reads names, and positions in the printed list, with commas between them. If the answer has only
// positions, spaces may separate them too.
func findChosenRooms(printed, current []store.Room, answer string) ([]store.Room, error) {
	parts := strings.Split(answer, ",")
	if spacedPositions.MatchString(answer) {
		parts = strings.Fields(strings.ReplaceAll(answer, ",", " "))
	}
	// A group's own name may have a comma in it.
	if isWholeName(current, answer) {
		parts = []string{answer}
	}
	var chosen []store.Room
	for _, part := range parts {
		wanted := strings.TrimSpace(part)
		if wanted == "" {
			continue
		}
		room, err := findChosenRoom(printed, current, wanted)
		if err != nil {
			return nil, err
		}
		if !slices.Contains(chosen, room) {
			chosen = append(chosen, room)
		}
	}
	if len(chosen) == 0 {
		return nil, errors.New("type a group's name, or its number in the list")
	}
	return chosen, nil
}

// findChosenRoom never takes a number for a part of a name, since a mistyped position would then list a group.
func findChosenRoom(printed, current []store.Room, wanted string) (store.Room, error) {
	position, err := strconv.Atoi(wanted)
	if err != nil {
		return findRoom(current, wanted)
	}
	if position >= 1 && position <= len(printed) {
		return findRoom(current, string(printed[position-1].Address))
	}
	if !isWholeName(current, wanted) {
		return store.Room{}, fmt.Errorf("the list has no number %d", position)
	}
	return findRoom(current, wanted)
}

func isWholeName(rooms []store.Room, name string) bool {
	return slices.ContainsFunc(rooms, func(room store.Room) bool { return config.SameGroupName(room.Name, name) })
}

func (s *session) askAboutRoomAndAdd(ctx context.Context, rooms []store.Room, room store.Room) error {
	plan, err := s.groupList().Plan(ctx, rooms, room)
	if err != nil {
		return err
	}
	past := ""
	if plan.Import != "" {
		question := fmt.Sprintf("A chat was imported as %q. Is it the past of the group with %d members (%s)?",
			oneLine(plan.Import), room.Size, room.Address)
		chosen, err := s.choose(ctx, question, "No, keep it from this group", "Yes, its members may ask about it")
		if err != nil {
			return err
		}
		if chosen == 1 {
			past = plan.Import
		}
	}
	return s.addRoomAndOfferAnnouncements(ctx, plan, past)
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
			s.printf("\n%s Waiting...\n", setup.NoGroupAdvice)
			told = true
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(setupPollInterval):
		}
	}
}
