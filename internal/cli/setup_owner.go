package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"beckon/internal/chat"
	"beckon/internal/daemon"
	"beckon/internal/setup"
)

// maxOfferedOwners keeps the list and its question within a terminal of 24 lines.
const maxOfferedOwners = 15

// setUpOwner asks until the owner has picked a member, or typed a number that is a member's or is confirmed.
func (s *session) setUpOwner(ctx context.Context, bot *daemon.Bot) error {
	if err := storeMembers(ctx, bot); err != nil {
		fmt.Fprintf(s.errOut, "beckon: using the members as last seen: %s\n", err)
	}
	candidates, err := setup.ReadOwnerCandidates(ctx, bot.DB.Reader, bot.Settings.Current())
	if err != nil {
		return err
	}
	s.printf("\nThe owner controls the bot from their own WhatsApp, and hears when something is wrong.\n")
	offered := s.offerOwners(candidates.Members)
	for {
		typed, err := s.readLine(ctx, "The owner's number, with the country code: ", false)
		if err != nil {
			return err
		}
		position, _ := strconv.Atoi(typed) // What isn't a number gives 0, which is no position.
		// A phone number that was cut short, such as "+1", is no position either.
		if position >= 1 && position <= len(offered) && typed == strconv.Itoa(position) {
			typed = "+" + offered[position-1].Phone
		}
		phone, err := s.settleOwner(ctx, candidates.Check(typed))
		if errors.Is(err, errNotTheOwner) {
			continue
		}
		if err != nil {
			return err
		}
		if err := bot.Settings.AddOwner(phone); err != nil {
			return err
		}
		member, _ := candidates.Find(phone) // Someone who is no member has no name to show.
		s.printf("The owner is %s.\n", nameAndNumber(chat.Person{Name: member.Name, Phone: phone}))
		return nil
	}
}

// offerOwners prints the first members to pick from, and returns those.
func (s *session) offerOwners(members []chat.Participant) []chat.Participant {
	offered := members[:min(len(members), maxOfferedOwners)]
	if len(offered) == 0 {
		return nil
	}
	s.printf("If you are one of these members, you can type just your place in the list.\n")
	for i, member := range offered {
		s.printf("  %d. %s\n", i+1, nameAndNumber(member.Person))
	}
	return offered
}

var errNotTheOwner = errors.New("none of these numbers is the owner's")

// settleOwner returns the number to save. If the typed one is no member's, it offers those that end the same, and
// then the typed one itself.
func (s *session) settleOwner(ctx context.Context, check setup.OwnerCheck) (string, error) {
	if check.Problem == nil {
		return check.Phone, nil
	}
	s.printf("  %s\n", printable(check.Problem.Error()))
	for _, member := range check.Suggestions {
		isMeant, err := s.confirm(ctx, "Are you "+nameAndNumber(member.Person)+"?")
		if err != nil {
			return "", err
		}
		if isMeant {
			return member.Phone, nil
		}
	}
	if check.Phone == "" {
		return "", errNotTheOwner
	}
	isConfirmed, err := s.confirm(ctx, "Use +"+check.Phone+" anyway?")
	if err != nil {
		return "", err
	}
	if !isConfirmed {
		return "", errNotTheOwner
	}
	return check.Phone, nil
}

func storeMembers(ctx context.Context, bot *daemon.Bot) error {
	ctx, cancel := context.WithTimeout(ctx, syncTimeout)
	defer cancel()
	return bot.StoreMembers(ctx)
}

// nameAndNumber puts the number first, where a member's choice of name can't pass for it.
func nameAndNumber(person chat.Person) string {
	if person.Name == "" {
		return "+" + person.Phone
	}
	return "+" + person.Phone + " (" + oneLine(person.Name) + ")"
}
