package cli

import (
	"context"
	"fmt"

	"beckon/internal/setup"
	"beckon/internal/store"
)

// addRoomAndOfferAnnouncements is addRoomToList, followed by the plan's offer to read the community's announcements,
// if it has one. The offer is a question at a terminal, and otherwise a hint.
func (s *session) addRoomAndOfferAnnouncements(ctx context.Context, plan setup.GroupPlan, past string) error {
	room := plan.Room
	if err := s.addRoomToList(ctx, room, past); err != nil {
		return err
	}
	if !plan.OffersAnnouncements() {
		return nil
	}
	s.printf("It is part of a community, whose announcement group is %s.\n", oneLine(plan.Announcements.Name))
	if !s.isInteractive() {
		s.printf("To let it draw on the announcements, run: beckon groups add %s --read-announcements\n", room.Address)
		return nil
	}
	question := "Let it draw on the announcements?"
	if plan.ListsAnnouncements {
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
	return s.startReadingAnnouncements(ctx, room, plan.Announcements)
}

// startReadingAnnouncements lets a listed group read an announcement group, and lists that one if need be.
func (s *session) startReadingAnnouncements(ctx context.Context, reader, source store.Room) error {
	_, wasListed := s.core.Settings.Current().Listed(source.Address)
	added, err := s.groupList().ReadAnnouncements(ctx, reader.Address, source)
	if err != nil {
		return err
	}
	if !wasListed {
		s.printAdded(added, source)
	}
	s.printf("%s now draws on the announcements in %s.\n", oneLine(reader.Name), oneLine(source.Name))
	return nil
}
