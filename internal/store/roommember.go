package store

import (
	"context"
	"slices"

	"beckon/internal/chat"
)

// CurrentMembers returns who is in a listed group on WhatsApp now, those who have opted out too. The bot's own
// account is left out on a dedicated number. known is false where there is no such list, as for a phone group.
func (r Reader) CurrentMembers(ctx context.Context, group chat.GroupID) (members []Member, known bool, err error) {
	members, err = queryAll(ctx, r, scanMember, `
		SELECT p.id, COALESCE(p.lid, ''), COALESCE(p.phone, ''), COALESCE(NULLIF(p.name, ''), present.name)
		FROM groups g JOIN rooms ON rooms.address = g.address
		JOIN room_members present ON present.address = g.address JOIN members p ON p.id = present.member_id
		WHERE g.id = $1 ORDER BY p.id`, group)
	return members, len(members) > 0, err
}

// RoomParticipants returns who is in a listed room now, and which of them are its admins.
func (r Reader) RoomParticipants(ctx context.Context, address chat.Address) ([]chat.Participant, error) {
	scan := func(row scanner) (chat.Participant, error) {
		var p chat.Participant
		err := row.Scan(&p.LID, &p.Phone, &p.Name, &p.Admin)
		return p, err
	}
	return queryAll(ctx, r, scan, `
		SELECT COALESCE(p.lid, ''), COALESCE(p.phone, ''), COALESCE(NULLIF(p.name, ''), present.name),
			EXISTS (SELECT 1 FROM room_admins a
				WHERE a.address = present.address AND (a.lid = p.lid OR a.phone = p.phone))
		FROM room_members present JOIN members p ON p.id = present.member_id
		WHERE present.address = $1 ORDER BY p.id`, address)
}

// OptedOutMembers returns the members whose next message in a group would be kept out.
func (r Reader) OptedOutMembers(ctx context.Context, group chat.GroupID) ([]chat.MemberID, error) {
	return queryAll(ctx, r, scanColumn[chat.MemberID], `
		SELECT member_id FROM opt_outs WHERE group_id = $1 AND to_time = $2`, group, millis(Forever()))
}

// SetRoomMembers records who is in a listed room now. The account counts as a member only on the owner's own number.
func (tx *Tx) SetRoomMembers(ctx context.Context, room chat.Room, isOwnNumber bool) error {
	if err := tx.ClearRoomMembers(ctx, room.Address); err != nil {
		return err
	}
	link, err := tx.Link(ctx)
	if err != nil {
		return err
	}
	// WhatsApp lists all of an announcement group's members only to its admins.
	isAccountAsAdmin := func(p chat.Participant) bool { return p.Admin && p.Is(link.Account) }
	if room.Announcements && !slices.ContainsFunc(room.Members, isAccountAsAdmin) {
		return nil
	}
	for _, participant := range room.Members {
		isBot := participant.Is(link.Account) && !isOwnNumber
		if isBot || !participant.HasAccount() {
			continue
		}
		if err := tx.addRoomMember(ctx, room.Address, participant.Person); err != nil {
			return err
		}
	}
	return nil
}

func (tx *Tx) addRoomMember(ctx context.Context, address chat.Address, person chat.Person) error {
	// A name from the contacts must not replace the one that the member writes under.
	member, err := tx.EnsureMember(ctx, chat.Person{LID: person.LID, Phone: person.Phone})
	if err != nil {
		return err
	}
	return tx.exec(ctx, `
		INSERT INTO room_members (address, member_id, name) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
		address, member.ID, person.Name)
}

// ClearRoomMembers drops the list of a room's members.
func (tx *Tx) ClearRoomMembers(ctx context.Context, address chat.Address) error {
	return tx.exec(ctx, `DELETE FROM room_members WHERE address = $1`, address)
}

// RoomsWithMembers returns the rooms that have a list of members.
func (r Reader) RoomsWithMembers(ctx context.Context) ([]chat.Address, error) {
	return queryAll(ctx, r, scanColumn[chat.Address], `SELECT DISTINCT address FROM room_members`)
}

// mergeRoomMembers puts a member in the rooms that another was in, in that one's place.
func (tx *Tx) mergeRoomMembers(ctx context.Context, from, into chat.MemberID) error {
	err := tx.exec(ctx, `
		INSERT INTO room_members (address, member_id, name)
		SELECT address, $2, name FROM room_members WHERE member_id = $1 ON CONFLICT DO NOTHING`, from, into)
	if err != nil {
		return err
	}
	return tx.exec(ctx, `DELETE FROM room_members WHERE member_id = $1`, from)
}
