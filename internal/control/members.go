package control

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
)

// FindSpeaker finds a group's member by "#" and their ID, by number or by name.
func FindSpeaker(speakers []store.Speaker, wanted string) (store.Speaker, error) {
	phone, _ := config.ParsePhone(wanted)
	matches := slices.DeleteFunc(slices.Clone(speakers), func(s store.Speaker) bool {
		return wanted != "#"+strconv.Itoa(int(s.ID)) && !store.SameName(s.Display(), wanted) && (phone == "" || phone != s.Phone)
	})
	switch len(matches) {
	case 0:
		return store.Speaker{}, fmt.Errorf(`the group has no messages from %q; "beckon members" lists who has some`, wanted)
	case 1:
		return matches[0], nil
	}
	ids := make([]string, len(matches))
	for i, match := range matches {
		ids[i] = fmt.Sprintf("#%d", match.ID)
	}
	return store.Speaker{}, fmt.Errorf(`%q could be %s; give one of those, as "beckon members" lists them`, wanted, strings.Join(ids, " or "))
}

// Remains is what erasing a member leaves that may be theirs all the same.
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
