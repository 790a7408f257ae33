package backfill

import (
	"context"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// addSender finds a sender's member by their number, or by what their name has been tied to. An account that
// merely has the same name is not them, since anyone can take a name.
func (r *run) addSender(ctx context.Context, tx *store.Tx, sender chat.Person) error {
	var member store.Member
	var err error
	if sender.HasAccount() {
		member, err = tx.EnsureMember(ctx, sender)
	} else {
		member, err = tx.EnsureNamedMember(ctx, r.group, sender.Name)
	}
	if err != nil {
		return err
	}
	r.members[sender] = member
	r.isSender[member.ID] = true
	r.shownAs[member.ID] = member.ID
	if !member.HasAccount() {
		r.bareNames[store.NameKey(sender.Name)] = member.ID
	}
	return nil
}

// identifyNames works out what can be known of the file's bare names before any message is stored.
func (r *run) identifyNames(ctx context.Context, export Export) error {
	speakers, err := r.DB.Speakers(ctx, r.group)
	if err != nil {
		return err
	}
	// The same name is enough to tell whose "ok" is already stored.
	for _, speaker := range speakers {
		name, found := r.bareNames[store.NameKey(speaker.Name)]
		if found && speaker.HasAccount() && !r.isSender[speaker.ID] {
			r.shownAs[speaker.ID] = name
		}
	}
	found, err := r.findTies(ctx, export)
	if err != nil {
		return err
	}
	selfChosen, err := r.DB.SelfChosenMembers(ctx, r.group)
	if err != nil {
		return err
	}
	for name, member := range found {
		r.shownAs[member.ID] = name
		if slices.Contains(selfChosen, name) || slices.Contains(selfChosen, member.ID) {
			r.likelyTies[name] = member
		} else {
			r.ties[name] = member
		}
	}
	return nil
}

// memberBehind returns whom a bare name turned out to be, whether or not that is sure enough for a tie.
func (r *run) memberBehind(name chat.MemberID) (store.Member, bool) {
	if member, found := r.ties[name]; found {
		return member, true
	}
	member, found := r.likelyTies[name]
	return member, found
}
