package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// NameKey is the same for any two names that SameName takes for one.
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

// Absence is a time from which a member wants none of their messages stored.
type Absence struct {
	// Member is zero where a whole group was forgotten.
	Member      Member
	From, Until time.Time
}

func scanAbsence(row scanner) (Absence, error) {
	var a Absence
	err := row.Scan(&a.Member.ID, &a.Member.LID, &a.Member.Phone, &a.Member.Name, timeOf(&a.From), timeOf(&a.Until))
	return a, err
}

const selectAbsence = `SELECT a.member_id, COALESCE(p.lid, ''), COALESCE(p.phone, ''), COALESCE(p.name, ''), `

// OptedOutSpans returns each time for which a member of a group has opted out, whether or not they have messages.
func (r Reader) OptedOutSpans(ctx context.Context, group chat.GroupID) ([]Absence, error) {
	return queryAll(ctx, r, scanAbsence, selectAbsence+`a.from_time, a.to_time
		FROM opt_outs a JOIN members p ON p.id = a.member_id WHERE a.group_id = $1`, group)
}

// ForgottenSpans returns up to when each member of a group, or the whole of it, has been forgotten.
func (r Reader) ForgottenSpans(ctx context.Context, group chat.GroupID) ([]Absence, error) {
	return queryAll(ctx, r, scanAbsence, selectAbsence+`0, a.before_time
		FROM forgettings a LEFT JOIN members p ON p.id = a.member_id WHERE a.group_id = $1`, group)
}
