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
	"beckon/internal/setup"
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
		return s.addPhoneGroup(ctx, wanted)
	}
	room, err := findRoom(rooms, wanted)
	if err != nil {
		return err
	}
	// The owner asks for an imported history by typing its whole name.
	past := wanted
	if c.ReadAnnouncements == nil {
		plan, err := s.groupList().Plan(ctx, rooms, room)
		if err != nil {
			return err
		}
		return s.addRoomAndOfferAnnouncements(ctx, plan, past)
	}
	source, obstacle := community.SourceFor(rooms, s.core.Settings.Current(), room.Address)
	if *c.ReadAnnouncements && obstacle != community.NoObstacle && obstacle != community.Unlisted {
		return fmt.Errorf("%s can't read announcements, since %s; nothing was changed", oneLine(room.Name), obstacle)
	}
	if err := s.addRoomToList(ctx, room, past); err != nil {
		return err
	}
	if !*c.ReadAnnouncements {
		return config.SetReadAnnouncements(s.home, room.Address, false)
	}
	return s.startReadingAnnouncements(ctx, room, source)
}

// groupList needs an open session.
func (s *session) groupList() setup.GroupList {
	return setup.GroupList{Home: s.home, DB: s.core.DB, Settings: s.core.Settings}
}

// addRoomToList lists one of the account's groups. past names the imported chat that is its past, if any.
func (s *session) addRoomToList(ctx context.Context, room store.Room, past string) error {
	added, err := s.groupList().Add(ctx, room, past)
	if err != nil {
		return err
	}
	s.printAdded(added, room)
	return nil
}

func (s *session) printAdded(added setup.AddedGroup, room store.Room) {
	note := ""
	switch {
	case added.Adopted:
		note = " Its members can ask about what was imported under that name."
	case added.Import != "":
		note = " " + fmt.Sprintf(phrase.English().Commands.NotAdopted, oneLine(added.Import), room.Address)
	}
	if added.KeptRetention {
		note += " " + phrase.English().Commands.KeptRetention
	}
	s.printf("The bot now hears %s.%s\n", oneLine(added.Name), note)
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
	rooms, err := core.DB.Rooms(ctx)
	if err != nil {
		return err
	}
	if err := s.groupList().Remove(ctx, group); err != nil {
		return err
	}
	effects := setup.RemovalEffects(rooms, settings, group)
	s.printf("The bot no longer hears %s. %s\n", oneLine(group.Name), strings.Join(effects, "\n"))
	return nil
}
