package store

import (
	"context"
	"slices"

	"golang.org/x/text/cases"

	"beckon/internal/chat"
)

// Speaker is a member who has messages in a group.
type Speaker struct {
	Member
	// Renamed marks a member who has gone by another name before.
	Renamed bool
}

// Speakers returns a group's members who have messages.
func (r Reader) Speakers(ctx context.Context, group chat.GroupID) ([]Speaker, error) {
	return queryAll(ctx, r, func(row scanner) (Speaker, error) {
		var s Speaker
		err := row.Scan(&s.ID, &s.LID, &s.Phone, &s.Name, &s.Renamed)
		return s, err
	}, `SELECT id, COALESCE(lid, ''), COALESCE(phone, ''), name, renamed
		FROM members p WHERE EXISTS (SELECT 1 FROM history WHERE member_id = p.id AND group_id = $1) ORDER BY id`, group)
}

// CountMessagesBy counts a member's messages in a group.
func (r Reader) CountMessagesBy(ctx context.Context, group chat.GroupID, member chat.MemberID) (int, error) {
	return queryValue[int](ctx, r, `SELECT COUNT(*) FROM history WHERE member_id = $2 AND group_id = $1`, group, member)
}

// Namesake is the one account among some speakers that has always gone by a name.
func Namesake(speakers []Speaker, name string) (Member, bool) {
	alike := slices.DeleteFunc(slices.Clone(speakers), func(s Speaker) bool { return !s.HasAccount() || !SameName(s.Name, name) })
	if name == "" || len(alike) != 1 || alike[0].Renamed {
		return Member{}, false
	}
	return alike[0].Member, true
}

// SameName compares names without regard to letter case.
func SameName(a, b string) bool { return foldCase(a) == foldCase(b) }

func foldCase(name string) string { return cases.Fold().String(name) }

// NamedMember returns whom a bare name stands for in a group.
func (r Reader) NamedMember(ctx context.Context, group chat.GroupID, name string) (Member, bool, error) {
	return queryOne(ctx, r, scanMember, selectMember+`WHERE id = (SELECT member_id FROM member_names WHERE group_id = $1 AND folded_name = $2)`,
		group, foldCase(name))
}

// EnsureNamedMember is NamedMember, which makes a member of a name that is new.
func (tx *Tx) EnsureNamedMember(ctx context.Context, group chat.GroupID, name string) (Member, error) {
	member, found, err := tx.NamedMember(ctx, group, name)
	if err != nil || found {
		return member, err
	}
	member.Name = name
	if member.ID, err = queryValue[chat.MemberID](ctx, tx.Reader, `INSERT INTO members (name) VALUES ($1) RETURNING id`, name); err != nil {
		return Member{}, err
	}
	return member, tx.exec(ctx, `INSERT INTO member_names VALUES ($1, $2, $3)`, group, foldCase(name), member.ID)
}

// TieName gives a member a bare name in a group, with the messages under it, unless it is another account's.
func (tx *Tx) TieName(ctx context.Context, group chat.GroupID, name string, member chat.MemberID) error {
	named, err := tx.EnsureNamedMember(ctx, group, name)
	if err != nil || named.HasAccount() {
		return err
	}
	return tx.MergeMember(ctx, named.ID, member)
}
