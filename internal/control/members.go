package control

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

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

// claimName ties a member to what was, or will be, imported under their name, if no one else can
// lay claim to it. It returns how many imported names are then still nobody's.
func claimName(ctx context.Context, tx *store.Tx, group chat.GroupID, member store.Member) (untied int, err error) {
	speakers, err := tx.Speakers(ctx, group)
	if err != nil {
		return 0, err
	}
	namesake, found := store.Namesake(speakers, member.Name)
	claimed := found && namesake.ID == member.ID
	for _, speaker := range speakers {
		if !speaker.HasAccount() && speaker.ID != member.ID && (!claimed || !store.SameName(speaker.Name, member.Name)) {
			untied++
		}
	}
	if !claimed {
		return untied, nil
	}
	return untied, tx.TieName(ctx, group, member.Name, member.ID)
}

// Forget erases what a member has written in a group, for good. The janitor finishes a long history.
func Forget(ctx context.Context, tx *store.Tx, group chat.GroupID, member store.Member) (untied int, err error) {
	if untied, err = claimName(ctx, tx, group, member); err != nil {
		return 0, err
	}
	if err := tx.Forget(ctx, group, member.ID, time.Now()); err != nil {
		return 0, err
	}
	return untied, tx.SweepForgotten(ctx)
}
