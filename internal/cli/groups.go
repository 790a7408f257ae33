package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"beckon/internal/community"
	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

const syncTimeout = 20 * time.Second

type groupsCommand struct {
	List   groupsListCommand   `cmd:"" default:"withargs" help:"List the account's groups."`
	Add    groupsAddCommand    `cmd:"" help:"Let the bot hear a group."`
	Remove groupsRemoveCommand `cmd:"" help:"Stop hearing a group. Its history is kept."`
}

type groupsListCommand struct{ jsonFlag }

func (c groupsListCommand) Run(ctx context.Context, s *session) error {
	rooms, err := s.currentRooms(ctx)
	if err != nil {
		return err
	}
	entries := control.Directory(rooms, s.core.Settings.Current())
	if c.JSON {
		return printJSON(s.out, entries)
	}
	if len(entries) == 0 {
		s.printf("No groups yet. Link a number with \"beckon login\", and add it to a group.\n")
		return nil
	}
	rows := [][]string{{"LISTED", "MEMBERS", "ID", "NAME"}}
	for _, entry := range entries {
		listed := "no"
		if entry.Listed {
			listed = "yes"
		}
		row := []string{listed, strconv.Itoa(entry.Members), string(entry.ID), entry.Name}
		if marks := entry.CommunityMarks(phrase.English().Commands); len(marks) > 0 {
			row = append(row, "("+strings.Join(marks, "; ")+")")
		}
		rows = append(rows, row)
	}
	return s.printTable(rows)
}

type groupsAddCommand struct {
	Name []string `arg:"" help:"The group's name, a part of it, or its id."`

	ReadAnnouncements *bool `negatable:"" help:"Let it draw on its community's announcements, and list their group too."`
}

func (c groupsAddCommand) Run(ctx context.Context, s *session) error {
	rooms, err := s.currentRooms(ctx)
	if err != nil {
		return err
	}
	wanted := strings.Join(c.Name, " ")
	if !s.core.Settings.Current().WhatsApp.Enabled {
		if c.ReadAnnouncements != nil && *c.ReadAnnouncements {
			return errors.New("--read-announcements needs a linked number, to learn the group's community")
		}
		if err := config.AddGroup(s.home, wanted, ""); err != nil {
			return err
		}
		s.printf("The bot now hears %s.\n", oneLine(wanted))
		return nil
	}
	room, err := findRoom(rooms, wanted)
	if err != nil {
		return err
	}
	// The owner asks for an imported history by typing its whole name.
	shouldAdopt := func(importedName string) (bool, error) {
		return config.SameGroupName(importedName, wanted), nil
	}
	if c.ReadAnnouncements == nil {
		return s.addRoomAndOfferAnnouncements(ctx, rooms, room, shouldAdopt)
	}
	source, obstacle := community.SourceFor(rooms, s.core.Settings.Current(), room.Address)
	if *c.ReadAnnouncements && obstacle != community.NoObstacle && obstacle != community.Unlisted {
		return fmt.Errorf("%s can't read announcements, since %s; nothing was changed", oneLine(room.Name), obstacle)
	}
	if err := s.addRoomToList(ctx, room, shouldAdopt); err != nil {
		return err
	}
	if !*c.ReadAnnouncements {
		return config.SetReadAnnouncements(s.home, room.Address, false)
	}
	return s.startReadingAnnouncements(ctx, room, source)
}

// addRoomToList lists one of the account's groups. If an imported history has the group's title, the
// group adopts it only where shouldAdopt says that the owner means it to.
func (s *session) addRoomToList(
	ctx context.Context, room store.Room, shouldAdopt func(importedName string) (bool, error),
) error {
	if listed, ok := s.core.Settings.Current().Listed(room.Address); ok {
		s.printf("The bot now hears %s.\n", oneLine(listed.Name))
		return nil
	}
	listing, err := control.PlanListing(ctx, s.core.DB.Reader, room.Name, room.Address)
	if err != nil {
		return err
	}
	name := listing.Name
	note := ""
	if listing.Namesake != "" {
		note = " " + fmt.Sprintf(phrase.English().Commands.NotAdopted, oneLine(listing.Namesake), room.Address)
	}
	if listing.CanAdopt {
		adopts, err := shouldAdopt(listing.Namesake)
		if err != nil {
			return err
		}
		if adopts {
			name = listing.Namesake
			note = " Its members can ask about what was imported under that name."
		}
	}
	// The group is stored before it is listed. Its history is then found by its address, whatever name the
	// settings give it.
	err = s.core.DB.Write(ctx, func(tx *store.Tx) error {
		if _, err := tx.EnsureGroup(ctx, name, room.Address); err != nil {
			return err
		}
		return config.AddGroup(s.home, name, room.Address)
	})
	if err != nil {
		return err
	}
	s.printf("The bot now hears %s.%s\n", oneLine(name), note)
	return nil
}

type groupsRemoveCommand struct {
	Name []string `arg:"" help:"The group's name or id."`
}

func (c groupsRemoveCommand) Run(ctx context.Context, s *session) error {
	core, err := s.open(ctx)
	if err != nil {
		return err
	}
	settings := core.Settings.Current()
	group, err := settings.FindGroup(strings.Join(c.Name, " "))
	if err != nil {
		return err
	}
	if err := control.RecordRetention(ctx, core.DB, settings); err != nil {
		return err
	}
	if err := config.RemoveGroup(s.home, group); err != nil {
		return err
	}
	s.printf("The bot no longer hears %s. Its history is kept.\n", oneLine(group.Name))
	if group.Bot.Retention > 0 {
		s.printf("Its retention still applies, so each message is erased when it is that old.\n")
	}
	return nil
}
