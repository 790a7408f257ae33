package control

import (
	"context"
	"fmt"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
)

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
