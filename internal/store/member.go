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

// Display is what to call the member in texts for the owner, who may see a number.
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
		WHERE lid = $1 OR (phone = $2 AND (lid IS NULL OR $1 = '')) ORDER BY lid IS NULL LIMIT 1`,
		person.LID, person.Phone)
}

// EnsureMember returns the one member behind a LID or a number, and records what is new about them.
func (tx *Tx) EnsureMember(ctx context.Context, person chat.Person) (Member, error) {
	known, found, err := tx.FindMember(ctx, person)
	if err != nil {
		return Member{}, err
	}
	member := Member{ID: known.ID, Person: chat.Person{
		LID:   cmp.Or(person.LID, known.LID),
		Phone: cmp.Or(person.Phone, known.Phone),
		Name:  cmp.Or(person.Name, known.Name),
	}}
	if found && member == known {
		return member, nil
	}
	if !found {
		member.ID, err = tx.addMember(ctx, "")
		if err != nil {
			return Member{}, err
		}
	}
	if member.Phone != known.Phone {
		if err := tx.releasePhoneNumber(ctx, member); err != nil {
			return Member{}, err
		}
		// That may have merged two members, and so given a name to one who had none.
		merged, err := tx.Member(ctx, member.ID)
		if err != nil {
			return Member{}, err
		}
		member.Name = cmp.Or(member.Name, merged.Name)
	}
	return member, tx.exec(ctx, `
		UPDATE members SET lid = $2, phone = $3, name = $4, renamed = CASE WHEN name IN ('', $4) THEN renamed ELSE 1 END
		WHERE id = $1`,
		member.ID, textOrNull(member.LID), textOrNull(member.Phone), member.Name)
}

func (tx *Tx) addMember(ctx context.Context, name string) (chat.MemberID, error) {
	return queryValue[chat.MemberID](ctx, tx.Reader, `INSERT INTO members (name) VALUES ($1) RETURNING id`, name)
}

// releasePhoneNumber takes a member's number from whoever has it on record. Someone who is known only by that
// number was this member all along, so the two are merged.
func (tx *Tx) releasePhoneNumber(ctx context.Context, member Member) error {
	holder, found, err := queryOne(ctx, tx.Reader, scanMember, selectMember+`WHERE phone = $1`, member.Phone)
	if err != nil {
		return err
	}
	if !found {
		return nil
	}
	if holder.LID == "" {
		return tx.MergeMember(ctx, holder.ID, member.ID)
	}
	return tx.exec(ctx, `UPDATE members SET phone = NULL WHERE id = $1`, holder.ID)
}
