package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// Absence is a period of which a member wants none of their messages stored.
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

// OptedOutSpans returns each period for which a member of a group has opted out, whether or not they have messages.
func (r Reader) OptedOutSpans(ctx context.Context, group chat.GroupID) ([]Absence, error) {
	return queryAll(ctx, r, scanAbsence, selectAbsence+`a.from_time, a.to_time
		FROM opt_outs a JOIN members p ON p.id = a.member_id WHERE a.group_id = $1`, group)
}

// ForgottenSpans returns up to when each member of a group, or the whole of it, has been forgotten.
func (r Reader) ForgottenSpans(ctx context.Context, group chat.GroupID) ([]Absence, error) {
	return queryAll(ctx, r, scanAbsence, selectAbsence+`0, a.before_time
		FROM forgettings a LEFT JOIN members p ON p.id = a.member_id WHERE a.group_id = $1`, group)
}
