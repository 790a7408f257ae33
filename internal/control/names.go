package control

import (
	"context"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// PossibleOwners are those to whom an imported name can be tied: everyone else who has written in the group or is
// in it now. Those with the same name come first.
func PossibleOwners(
	ctx context.Context, db store.Reader, group chat.GroupID, named store.Member,
) ([]store.Member, error) {
	senders, err := db.Senders(ctx, group)
	if err != nil {
		return nil, err
	}
	present, _, err := db.CurrentMembers(ctx, group)
	if err != nil {
		return nil, err
	}
	var namesakes, others []store.Member
	isListed := map[chat.MemberID]bool{named.ID: true}
	for _, member := range slices.Concat(present, senders) {
		if isListed[member.ID] {
			continue
		}
		isListed[member.ID] = true
		if store.SameName(member.Name, named.Name) {
			namesakes = append(namesakes, member)
		} else {
			others = append(others, member)
		}
	}
	slices.SortFunc(namesakes, compareNames)
	slices.SortFunc(others, compareNames)
	return slices.Concat(namesakes, others), nil
}
