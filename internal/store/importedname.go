package store

import (
	"context"

	"beckon/internal/chat"
)

// NameKey returns a map key for a name. Two names have the same key if SameName holds for them.
func NameKey(name string) string { return foldCase(name) }

// MarkSelfChosen records that an export showed a name as a person's own choice, and not as a contact's.
func (tx *Tx) MarkSelfChosen(ctx context.Context, group chat.GroupID, name string) error {
	return tx.exec(ctx, `INSERT INTO self_chosen_names (group_id, folded_name) VALUES ($1, $2) ON CONFLICT DO NOTHING`,
		group, foldCase(name))
}

// SelfChosenMembers returns the bare names that MarkSelfChosen has recorded. Whoever takes such a name has their
// messages exported under it, so those prove nothing about its earlier ones.
func (r Reader) SelfChosenMembers(ctx context.Context, group chat.GroupID) ([]chat.MemberID, error) {
	return queryAll(ctx, r, scanColumn[chat.MemberID], `
		SELECT p.id FROM self_chosen_names s
			JOIN member_names n ON n.group_id = s.group_id AND n.folded_name = s.folded_name
			JOIN members p ON p.id = n.member_id
		WHERE s.group_id = $1 AND p.lid IS NULL AND p.phone IS NULL`, group)
}
