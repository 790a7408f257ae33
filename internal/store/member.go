package store

import (
	"cmp"
	"context"
	"fmt"

	"beckon/internal/chat"
)

// Member is a person with everything that has been learned about their identity.
type Member struct {
	ID chat.MemberID
	chat.Person
}

// Label is what to call the member. It is never their number.
func (m Member) Label() string {
	if m.Name == "" {
		return fmt.Sprintf("Member %d", m.ID)
	}
	return m.Name
}

// Display is what to call the member before the owner, who may see a number.
func (m Member) Display() string {
	if m.Name == "" && m.Phone != "" {
		return "+" + m.Phone
	}
	return m.Label()
}

const selectMember = `SELECT id, COALESCE(lid, ''), COALESCE(phone, ''), name FROM members `

func scanMember(row scanner) (Member, error) {
	var m Member
	err := row.Scan(&m.ID, &m.LID, &m.Phone, &m.Name)
	return m, err
}

// Member returns the member with this ID, or zero.
func (r Reader) Member(ctx context.Context, id chat.MemberID) (Member, error) {
	member, _, err := queryOne(ctx, r, scanMember, selectMember+`WHERE id = $1`, id)
	return member, err
}

// FindMember returns the member with this person's account, without recording anything.
func (r Reader) FindMember(ctx context.Context, person chat.Person) (Member, bool, error) {
	// A number can pass to someone else, so it counts only where no LID says otherwise.
	return queryOne(ctx, r, scanMember, selectMember+`
		WHERE lid = $1 OR (phone = $2 AND (lid IS NULL OR $1 = '')) ORDER BY lid IS NULL LIMIT 1`, person.LID, person.Phone)
}

// EnsureMember returns the one member behind a LID or a number, and records what is new about them.
func (tx *Tx) EnsureMember(ctx context.Context, person chat.Person) (Member, error) {
	known, found, err := tx.FindMember(ctx, person)
	if err != nil {
		return Member{}, err
	}
	member := Member{known.ID, chat.Person{
		LID: cmp.Or(person.LID, known.LID), Phone: cmp.Or(person.Phone, known.Phone), Name: cmp.Or(person.Name, known.Name),
	}}
	if found && member == known {
		return member, nil
	}
	if !found {
		if member.ID, err = queryValue[chat.MemberID](ctx, tx.Reader, `INSERT INTO members (name) VALUES ('') RETURNING id`); err != nil {
			return Member{}, err
		}
	}
	if member.Phone != known.Phone {
		if err := tx.releasePhoneNumber(ctx, member); err != nil {
			return Member{}, err
		}
	}
	return member, tx.exec(ctx, `UPDATE members SET lid = $2, phone = $3, name = $4,
		renamed = CASE WHEN name IN ('', $4) THEN renamed ELSE 1 END WHERE id = $1`,
		member.ID, textOrNull(member.LID), textOrNull(member.Phone), member.Name)
}

// releasePhoneNumber takes a member's number from whoever has it on record. Someone known only by that
// number was this member all along.
func (tx *Tx) releasePhoneNumber(ctx context.Context, member Member) error {
	holder, found, err := queryOne(ctx, tx.Reader, scanMember, selectMember+`WHERE phone = $1`, member.Phone)
	switch {
	case err != nil || !found:
		return err
	case holder.LID == "":
		return tx.MergeMember(ctx, holder.ID, member.ID)
	}
	return tx.exec(ctx, `UPDATE members SET phone = NULL WHERE id = $1`, holder.ID)
}

// MergeMember makes two members one, by moving every row that names the first.
func (tx *Tx) MergeMember(ctx context.Context, from, into chat.MemberID) error {
	if from == into {
		return nil
	}
	if err := tx.expireOptedOut(ctx, from, into); err != nil {
		return err
	}
	if err := tx.expireOptedOut(ctx, into, from); err != nil {
		return err
	}
	return tx.execAll(ctx, []string{
		`DELETE FROM messages WHERE member_id = $1 AND EXISTS (SELECT 1 FROM messages twin
			WHERE twin.group_id = messages.group_id AND twin.external_id = messages.external_id AND twin.member_id = $2)`,
		`UPDATE messages SET member_id = $2 WHERE member_id = $1`,
		`UPDATE member_names SET member_id = $2 WHERE member_id = $1`,
		`UPDATE decisions SET member_id = $2 WHERE member_id = $1`,
		`UPDATE questions SET member_id = $2 WHERE member_id = $1`,
		`UPDATE reminders SET member_id = $2 WHERE member_id = $1`,
		`UPDATE reminder_posts SET member_id = $2 WHERE member_id = $1`,
		`UPDATE outbox SET member_id = $2 WHERE member_id = $1`,
		`INSERT INTO votes SELECT group_id, poll_id, $2, choices, voted_at FROM votes WHERE member_id = $1 ON CONFLICT DO NOTHING`,
		`DELETE FROM votes WHERE member_id = $1 AND member_id <> $2`,
		`UPDATE opt_outs SET member_id = $2 WHERE member_id = $1`,
		`INSERT INTO deletions SELECT group_id, external_id, $2 FROM deletions WHERE member_id = $1 ON CONFLICT DO NOTHING`,
		`INSERT INTO erased_digests SELECT group_id, digest, minute, $2 FROM erased_digests WHERE member_id = $1 ON CONFLICT DO NOTHING`,
		`INSERT INTO mutes SELECT group_id, $2, muted_until FROM mutes WHERE member_id = $1 ON CONFLICT DO NOTHING`,
		`INSERT INTO forgettings SELECT group_id, $2, before_time, through_id, 1 FROM forgettings WHERE member_id = $1 ` + widenForgetting,
		`UPDATE forgettings SET pending = 1 WHERE member_id IN ($1, $2)`,
		`UPDATE members SET name = (SELECT name FROM members WHERE id = $1) WHERE id = $2 AND name = ''`,
		`DELETE FROM forgettings WHERE member_id = $1 AND member_id <> $2`,
		`DELETE FROM mutes WHERE member_id = $1 AND member_id <> $2`,
		`DELETE FROM requests WHERE member_id = $1 AND member_id <> $2`,
		`DELETE FROM members WHERE id = $1 AND id <> $2`,
	}, from, into)
}
