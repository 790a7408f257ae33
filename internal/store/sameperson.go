package store

import (
	"context"

	"beckon/internal/chat"
)

// ReadsAs reports whether two members count as one person when a history is read: an account and the bare name
// under which an export knows it. Anyone can take a name, so this must never decide what is erased.
func (m Member) ReadsAs(other Member) bool {
	if m.ID == other.ID {
		return true
	}
	onlyOneHasAccount := m.HasAccount() != other.HasAccount()
	return onlyOneHasAccount && m.Name != "" && SameName(m.Name, other.Name)
}

// SendersReadAs returns the members who have written in a group and who, by ReadsAs, are the same person as member.
func (r Reader) SendersReadAs(ctx context.Context, group chat.GroupID, member Member) ([]chat.MemberID, error) {
	senders, err := r.Senders(ctx, group)
	if err != nil {
		return nil, err
	}
	var same []chat.MemberID
	for _, sender := range senders {
		if member.ReadsAs(sender) {
			same = append(same, sender.ID)
		}
	}
	return same, nil
}
