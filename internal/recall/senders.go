package recall

import (
	"context"
	"slices"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/store"
	"beckon/internal/terms"
)

// SendersNamed returns the senders in a group that a name means, which may be none. "me" means the asker.
// Those who have exactly that name hide those who have it as a part of theirs.
func (r *Recaller) SendersNamed(
	ctx context.Context, group chat.GroupID, name string, asker chat.MemberID,
) ([]store.Member, error) {
	members, err := r.DB.Senders(ctx, group)
	if err != nil {
		return nil, err
	}
	name = strings.TrimPrefix(strings.TrimSpace(clip(name, maxQuestionRunes)), "@")
	if !store.SameName(name, "me") {
		return samePeople(membersCalled(name, members), members), nil
	}
	me, err := r.DB.Member(ctx, asker)
	if err != nil {
		return nil, err
	}
	return samePeople([]store.Member{me}, members), nil
}

// membersCalled returns the members with exactly this name or, if there are none, those whose names match it best.
func membersCalled(name string, members []store.Member) []store.Member {
	words := terms.Split(name)
	var exact, sameWords []store.Member
	for _, member := range members {
		if store.SameName(member.Label(), name) {
			exact = append(exact, member)
		}
		// This finds a name that differs only in accents or punctuation.
		if len(words) > 0 && slices.Equal(terms.Split(member.Name), words) {
			sameWords = append(sameWords, member)
		}
	}
	if len(exact) > 0 {
		return exact
	}
	if len(sameWords) > 0 {
		return sameWords
	}
	// "Dana Levi" may be the member who is only "Dana", but she isn't Dana Cohen.
	var fitting []store.Member
	for _, member := range namedMembers(words, members, nil) {
		hasEveryWord := len(member.by) >= len(terms.Name(name))
		isWhollyNamed := len(member.by) == len(terms.Name(member.Name))
		if hasEveryWord || isWhollyNamed {
			fitting = append(fitting, member.Member)
		}
	}
	return fitting
}

// samePeople returns those of the members who are one of the people meant. One person may be several members,
// such as an account and a name in an imported history.
func samePeople(meant, members []store.Member) []store.Member {
	var same []store.Member
	for _, member := range members {
		if slices.ContainsFunc(meant, member.ReadsAs) {
			same = append(same, member)
		}
	}
	return same
}
