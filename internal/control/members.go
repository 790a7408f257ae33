package control

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
)

// Member is someone in a group, as an owner sees them. Its JSON is a public interface.
type Member struct {
	ID     chat.MemberID `json:"id"`
	Name   string        `json:"name"`
	Number string        `json:"number,omitempty"`
	// NameOnly marks an imported name that is tied to no account.
	NameOnly bool `json:"name_only"`
	Messages int  `json:"messages"`
}

// Account is the member's number, or why there is none to show.
func (m Member) Account() string {
	switch {
	case m.Number != "":
		return m.Number
	case m.NameOnly:
		return "name only"
	}
	return "number hidden"
}

// DescribeMember leaves the count of messages at zero.
func DescribeMember(stored store.Member) Member {
	member := Member{ID: stored.ID, Name: stored.Display(), NameOnly: !stored.HasAccount()}
	if stored.Phone != "" {
		member.Number = "+" + stored.Phone
	}
	return member
}

// DescribeSpeakers describes some of a group's speakers, and counts the messages of each.
func DescribeSpeakers(
	ctx context.Context, db store.Reader, group chat.GroupID, speakers []store.Speaker,
) ([]Member, error) {
	members := []Member{}
	for _, speaker := range speakers {
		messages, err := db.CountMessagesBy(ctx, group, speaker.ID)
		if err != nil {
			return nil, err
		}
		member := DescribeMember(speaker.Member)
		member.Messages = messages
		members = append(members, member)
	}
	return members, nil
}

// FindSpeaker finds a group's member by "#" and their ID, by number or by name.
func FindSpeaker(speakers []store.Speaker, wanted string) (store.Speaker, error) {
	phone, _ := config.ParsePhone(wanted) // It is empty if wanted is not a number.
	var matches []store.Speaker
	for _, speaker := range speakers {
		hasID := wanted == fmt.Sprintf("#%d", speaker.ID)
		hasNumber := phone != "" && phone == speaker.Phone
		if hasID || hasNumber || store.SameName(speaker.Display(), wanted) {
			matches = append(matches, speaker)
		}
	}
	switch len(matches) {
	case 0:
		return store.Speaker{}, fmt.Errorf(
			`the group has no messages from %q; "beckon members" lists who has some`, wanted)
	case 1:
		return matches[0], nil
	}
	ids := make([]string, len(matches))
	for i, match := range matches {
		ids[i] = fmt.Sprintf("#%d", match.ID)
	}
	return store.Speaker{}, fmt.Errorf(
		`%q could be %s; give one of those, as "beckon members" lists them`, wanted, strings.Join(ids, " or "))
}

// Remains are the imported names that are left after a member is erased, and that may be that member's too.
type Remains struct {
	// UntiedNames counts the imported names that are tied to no account.
	UntiedNames int
	// Namesake is the one among them that is the member's own name, or zero. Anyone can take
	// a name, so it proves too little to erase by.
	Namesake store.Member
}

// FindRemains looks for imported messages that erasing a member doesn't reach.
func FindRemains(ctx context.Context, db store.Reader, group chat.GroupID, member store.Member) (Remains, error) {
	speakers, err := db.Speakers(ctx, group)
	if err != nil {
		return Remains{}, err
	}
	var remains Remains
	for _, speaker := range speakers {
		if speaker.HasAccount() || speaker.ID == member.ID {
			continue
		}
		remains.UntiedNames++
		if store.SameName(speaker.Name, member.Name) {
			remains.Namesake = speaker.Member
		}
	}
	return remains, nil
}

// compareNames orders members by what an owner calls them, and those with the same name by their ID.
func compareNames(a, b store.Member) int {
	byName := strings.Compare(strings.ToLower(a.Display()), strings.ToLower(b.Display()))
	return cmp.Or(byName, cmp.Compare(a.ID, b.ID))
}

// SearchSpeakers returns, in order of name, those whose name or number has a text in it. An empty text matches all.
func SearchSpeakers(speakers []store.Speaker, text string) []store.Speaker {
	name := store.NameKey(text)
	digits := strings.NewReplacer("+", "", "-", "", " ", "", "(", "", ")", "").Replace(text)
	var matches []store.Speaker
	for _, speaker := range speakers {
		hasName := strings.Contains(store.NameKey(speaker.Display()), name)
		hasNumber := digits != "" && strings.Contains(speaker.Phone, digits)
		if hasName || hasNumber {
			matches = append(matches, speaker)
		}
	}
	slices.SortFunc(matches, func(a, b store.Speaker) int { return compareNames(a.Member, b.Member) })
	return matches
}
