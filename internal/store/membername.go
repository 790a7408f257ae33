package store

import (
	"context"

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
	scan := func(row scanner) (Speaker, error) {
		var s Speaker
		err := row.Scan(&s.ID, &s.LID, &s.Phone, &s.Name, &s.Renamed)
		return s, err
	}
	return queryAll(ctx, r, scan, `
		SELECT id, COALESCE(lid, ''), COALESCE(phone, ''), name, renamed
		FROM members p
		WHERE EXISTS (SELECT 1 FROM history WHERE member_id = p.id AND group_id = $1) ORDER BY id`, group)
}

// CountMessagesBy counts a member's messages in a group.
func (r Reader) CountMessagesBy(ctx context.Context, group chat.GroupID, member chat.MemberID) (int, error) {
	return queryValue[int](ctx, r, `SELECT COUNT(*) FROM history WHERE member_id = $2 AND group_id = $1`, group, member)
}

// Namesake returns the speaker who has an account and this name, if there is only one and they were never renamed.
func Namesake(speakers []Speaker, name string) (Member, bool) {
	if name == "" {
		return Member{}, false
	}
	var matches []Speaker
	for _, speaker := range speakers {
		if speaker.HasAccount() && SameName(speaker.Name, name) {
			matches = append(matches, speaker)
		}
	}
	if len(matches) != 1 || matches[0].Renamed {
		return Member{}, false
	}
	return matches[0].Member, true
}

// SameName compares names without regard to letter case.
func SameName(a, b string) bool { return foldCase(a) == foldCase(b) }

func foldCase(name string) string { return cases.Fold().String(name) }

// NamedMember returns the member whom a name stands for in a group, for a source that gives only names.
func (r Reader) NamedMember(ctx context.Context, group chat.GroupID, name string) (Member, bool, error) {
	return queryOne(ctx, r, scanMember, selectMember+`
		WHERE id = (SELECT member_id FROM member_names WHERE group_id = $1 AND folded_name = $2)`,
		group, foldCase(name))
}

// EnsureNamedMember finds a member as NamedMember does, or creates one for a name that is new.
func (tx *Tx) EnsureNamedMember(ctx context.Context, group chat.GroupID, name string) (Member, error) {
	member, found, err := tx.NamedMember(ctx, group, name)
	if err != nil {
		return Member{}, err
	}
	if found {
		return member, nil
	}
	member.Name = name
	member.ID, err = tx.addMember(ctx, name)
	if err != nil {
		return Member{}, err
	}
	return member, tx.exec(ctx, `INSERT INTO member_names (group_id, folded_name, member_id) VALUES ($1, $2, $3)`,
		group, foldCase(name), member.ID)
}

// Senders returns the members who have written in a group.
func (r Reader) Senders(ctx context.Context, group chat.GroupID) ([]Member, error) {
	return queryAll(ctx, r, scanMember, selectMember+`
		WHERE EXISTS (SELECT 1 FROM history WHERE member_id = members.id AND group_id = $1)`, group)
}
