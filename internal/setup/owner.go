package setup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
)

const (
	// sameEndingDigits is how many last digits two numbers must share to be taken for one. A number keeps at least
	// this many when its country code and its area code are left out.
	sameEndingDigits    = 7
	maxOwnerSuggestions = 3
	maxTypedNumberBytes = 100
)

// OwnerCandidates are the members of the listed groups, among whom the owner should be.
type OwnerCandidates struct {
	// Members are those whose numbers are known: admins first, then those with a name, by name. The linked account
	// is not among them.
	Members []chat.Participant
	// Hidden counts the members whose numbers WhatsApp doesn't show.
	Hidden int
	// MoreAreComing means that a group was listed a moment ago, and the link has yet to store its members.
	MoreAreComing bool
	// Account is the linked account.
	Account chat.Person

	isOwnNumber bool
}

// ReadOwnerCandidates reads the members of the listed groups, as the link last stored them.
func ReadOwnerCandidates(ctx context.Context, db store.Reader, settings *config.Settings) (OwnerCandidates, error) {
	link, err := db.Link(ctx)
	if err != nil {
		return OwnerCandidates{}, err
	}
	candidates := OwnerCandidates{Account: link.Account, isOwnNumber: settings.WhatsApp.OwnNumber}
	byPhone := map[string]chat.Participant{}
	hiddenLIDs := map[string]bool{}
	for _, group := range settings.Groups {
		members, err := db.RoomParticipants(ctx, group.Address)
		if err != nil {
			return OwnerCandidates{}, err
		}
		room, _, err := db.Room(ctx, group.Address)
		if err != nil {
			return OwnerCandidates{}, err
		}
		// WhatsApp may never list an announcement group's members.
		if len(members) == 0 && room.Size > 1 && !room.Announcements {
			candidates.MoreAreComing = true
		}
		for _, member := range members {
			switch {
			case member.Is(link.Account):
			case member.Phone == "":
				hiddenLIDs[member.LID] = true
			default:
				member.Admin = member.Admin || byPhone[member.Phone].Admin
				byPhone[member.Phone] = member
			}
		}
	}
	for _, member := range byPhone {
		candidates.Members = append(candidates.Members, member)
	}
	slices.SortFunc(candidates.Members, compareCandidates)
	candidates.Hidden = len(hiddenLIDs)
	return candidates, nil
}

func compareCandidates(a, b chat.Participant) int {
	return cmp.Or(
		trueFirst(a.Admin, b.Admin),
		trueFirst(a.Name != "", b.Name != ""),
		strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)),
		strings.Compare(a.Phone, b.Phone),
	)
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}

// AreKnown reports whether the members of any listed group have been stored.
func (c OwnerCandidates) AreKnown() bool { return len(c.Members) > 0 || c.Hidden > 0 }

// Find returns the member who has a number.
func (c OwnerCandidates) Find(phone string) (chat.Participant, bool) {
	i := slices.IndexFunc(c.Members, func(member chat.Participant) bool { return member.Phone == phone })
	if i < 0 {
		return chat.Participant{}, false
	}
	return c.Members[i], true
}

// OwnerCheck is what is known of a number that was typed for an owner.
type OwnerCheck struct {
	// Phone is the number as digits. It is empty if what was typed can't be an owner's number.
	Phone string
	// Problem is nil only for a member's number. Any other that has a Phone may be saved once the owner confirms it.
	Problem error
	// Suggestions are the members whose numbers end like the typed one, if there is a problem.
	Suggestions []chat.Participant
}

// Check compares a typed number with the members'. A number without its country code looks like a whole number of
// another country, and the bot would ignore its owner without a word.
func (c OwnerCandidates) Check(typed string) OwnerCheck {
	if strings.TrimSpace(typed) == "" {
		return OwnerCheck{Problem: errors.New(`type your number, with "+" and the country code`)}
	}
	if len(typed) > maxTypedNumberBytes {
		return OwnerCheck{Problem: errors.New("that is too long for a phone number")}
	}
	phone, err := config.ParsePhone(typed)
	if err != nil {
		return OwnerCheck{Problem: err, Suggestions: c.endingLike(typed)}
	}
	if phone == c.Account.Phone && c.isOwnNumber {
		return OwnerCheck{Problem: errors.New("that is the linked number, which is an owner already")}
	}
	if phone == c.Account.Phone {
		return OwnerCheck{Problem: errors.New("that is the bot's number; give your own")}
	}
	if _, isMember := c.Find(phone); isMember {
		return OwnerCheck{Phone: phone}
	}
	return OwnerCheck{Phone: phone, Problem: c.explainStranger(phone), Suggestions: c.endingLike(phone)}
}

func (c OwnerCandidates) explainStranger(phone string) error {
	const remedy = "Check its country code, since the bot obeys only this exact number"
	switch {
	case !c.AreKnown():
		return fmt.Errorf("the groups' members aren't known, so +%s can't be checked. %s", phone, remedy)
	case c.Hidden > 0:
		return fmt.Errorf("no member shows the number +%s, though some hide theirs. %s", phone, remedy)
	}
	return fmt.Errorf("no member of the chosen groups has the number +%s. %s", phone, remedy)
}

// endingLike returns the members whose numbers end in the same digits as a typed one, the closest first.
func (c OwnerCandidates) endingLike(typed string) []chat.Participant {
	digits := strings.Map(func(r rune) rune {
		if r < '0' || r > '9' {
			return -1
		}
		return r
	}, typed)
	var alike []chat.Participant
	for _, member := range c.Members {
		if commonEnding(member.Phone, digits) >= sameEndingDigits {
			alike = append(alike, member)
		}
	}
	slices.SortStableFunc(alike, func(a, b chat.Participant) int {
		return commonEnding(b.Phone, digits) - commonEnding(a.Phone, digits)
	})
	return alike[:min(len(alike), maxOwnerSuggestions)]
}

// commonEnding counts the last digits that two numbers share.
func commonEnding(a, b string) int {
	count := 0
	for count < len(a) && count < len(b) && a[len(a)-1-count] == b[len(b)-1-count] {
		count++
	}
	return count
}
