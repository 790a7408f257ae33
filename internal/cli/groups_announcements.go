package cli

import (
	"context"
	"fmt"

	"beckon/internal/community"
	"beckon/internal/config"
	"beckon/internal/store"
)

// addRoomAndOfferAnnouncements is addRoomToList, followed by an offer to read the community's announcements if the
// group is newly listed and could. The offer is a question at a terminal, and otherwise a hint.
func (s *session) addRoomAndOfferAnnouncements(
	ctx context.Context, rooms []store.Room, room store.Room, shouldAdopt func(importedName string) (bool, error),
) error {
	settings := s.core.Settings.Current()
	_, wasListed := settings.Listed(room.Address)
	if err := s.addRoomToList(ctx, room, shouldAdopt); err != nil {
		return err
	}
	if wasListed || !community.IsWorthOffering(rooms, settings, room.Address) {
		return nil
	}
	source, obstacle := community.SourceFor(rooms, settings, room.Address)
	s.printf("It is part of a community, whose announcement group is %s.\n", oneLine(source.Name))
	if !s.isInteractive() {
		s.printf("To let it draw on the announcements, run: beckon groups add %s --read-announcements\n", room.Address)
		return nil
	}
	question := "Let it draw on the announcements?"
	if obstacle == community.Unlisted {
		question += " The bot will then hear that group too, and answer there when it is called."
	}
	isWanted, err := s.confirm(ctx, question)
	if err != nil {
		return fmt.Errorf("%s is listed, but the question about announcements got no answer; "+
			"--read-announcements settles it", oneLine(room.Name))
	}
	if !isWanted {
		return nil
	}
	return s.startReadingAnnouncements(ctx, room, source)
}

// startReadingAnnouncements lets a listed group read an announcement group, and lists that one if need be.
func (s *session) startReadingAnnouncements(ctx context.Context, reader, source store.Room) error {
	if _, isListed := s.core.Settings.Current().Listed(source.Address); !isListed {
		// The owner hasn't named this group, so it gets no imported history that has its title.
		neverAdopt := func(string) (bool, error) { return false, nil }
		if err := s.addRoomToList(ctx, source, neverAdopt); err != nil {
			return err
		}
	}
	if err := config.SetReadAnnouncements(s.home, reader.Address, true); err != nil {
		return err
	}
	s.printf("%s now draws on the announcements in %s.\n", oneLine(reader.Name), oneLine(source.Name))
	return nil
}
