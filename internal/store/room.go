package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// Room is one of the account's groups, listed or not.
type Room struct {
	Address  chat.Address
	Name     string
	Size     int
	Lifetime time.Duration
	// Announcements marks a community's announcement group.
	Announcements bool
	// Community is the address of the community that the group belongs to, or empty.
	Community chat.Address
}

const selectRoom = `SELECT address, name, size, lifetime, announcements, community FROM rooms `

func scanRoom(row scanner) (Room, error) {
	var r Room
	var seconds int64
	err := row.Scan(&r.Address, &r.Name, &r.Size, &seconds, &r.Announcements, &r.Community)
	r.Lifetime = time.Duration(seconds) * time.Second
	return r, err
}

// Rooms returns the account's groups by name.
func (r Reader) Rooms(ctx context.Context) ([]Room, error) {
	return queryAll(ctx, r, scanRoom, selectRoom+`ORDER BY LOWER(name), address`)
}

// Room returns one of the account's groups.
func (r Reader) Room(ctx context.Context, address chat.Address) (Room, bool, error) {
	return queryOne(ctx, r, scanRoom, selectRoom+`WHERE address = $1`, address)
}

// RemovalTopic is the topic of the warning that the account has lost a group.
func RemovalTopic(address chat.Address) string { return "removed:" + string(address) }

// AccountIsNotIn reports whether the account is known not to be in a group. No rooms are stored before the first
// connection either, so only the warning tells that the account has lost its last one.
func (r Reader) AccountIsNotIn(ctx context.Context, address chat.Address) (bool, error) {
	return queryValue[bool](ctx, r, `SELECT NOT EXISTS (SELECT 1 FROM rooms WHERE address = $1)
		AND (EXISTS (SELECT 1 FROM rooms) OR EXISTS (SELECT 1 FROM warnings WHERE topic = $2))`,
		address, RemovalTopic(address))
}

// IsAdmin reports whether a person is an admin of one of the account's groups.
func (r Reader) IsAdmin(ctx context.Context, address chat.Address, person chat.Person) (bool, error) {
	return queryValue[bool](ctx, r, `
		SELECT EXISTS (SELECT 1 FROM room_admins WHERE address = $1 AND (lid = $2 OR phone = $3))`,
		address, textOrNull(person.LID), textOrNull(person.Phone))
}

// AccountMayNotPost reports whether only admins may post in a group, and the account is not one.
func (r Reader) AccountMayNotPost(ctx context.Context, address chat.Address) (bool, error) {
	return queryValue[bool](ctx, r, `SELECT EXISTS (SELECT 1 FROM rooms WHERE address = $1 AND admins_only = 1)
		AND NOT EXISTS (SELECT 1 FROM room_admins a, link
			WHERE a.address = $1 AND (a.lid = NULLIF(link.lid, '') OR a.phone = NULLIF(link.phone, '')))`, address)
}

// MayOnlyComment reports whether a group is a community's announcement group, and a person is no admin there.
func (r Reader) MayOnlyComment(ctx context.Context, address chat.Address, person chat.Person) (bool, error) {
	return queryValue[bool](ctx, r, `SELECT EXISTS (SELECT 1 FROM rooms WHERE address = $1 AND announcements = 1)
		AND NOT EXISTS (SELECT 1 FROM room_admins WHERE address = $1 AND (lid = $2 OR phone = $3))`,
		address, textOrNull(person.LID), textOrNull(person.Phone))
}

// SetRoom records a room as it is now. Of its members it keeps only the admins: see SetRoomMembers.
func (tx *Tx) SetRoom(ctx context.Context, room chat.Room) error {
	if err := tx.RemoveRoom(ctx, room.Address); err != nil {
		return err
	}
	err := tx.exec(ctx, `
		INSERT INTO rooms (address, name, size, lifetime, admins_only, announcements, locked, community)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8)`,
		room.Address, room.Name, len(room.Members), int64(room.Lifetime.Seconds()), room.AdminsOnly, room.Announcements,
		room.Locked, room.Community)
	if err != nil {
		return err
	}
	for _, member := range room.Members {
		if !member.Admin {
			continue
		}
		err := tx.exec(ctx, `INSERT INTO room_admins (address, lid, phone) VALUES ($1, $2, $3)`,
			room.Address, member.LID, member.Phone)
		if err != nil {
			return err
		}
	}
	return nil
}

// RemoveRoom records that the account is no longer in a group.
func (tx *Tx) RemoveRoom(ctx context.Context, address chat.Address) error {
	return tx.exec(ctx, `DELETE FROM rooms WHERE address = $1`, address)
}

// SetRooms records these as all of the account's groups.
func (tx *Tx) SetRooms(ctx context.Context, rooms []chat.Room) error {
	if err := tx.exec(ctx, `DELETE FROM rooms`); err != nil {
		return err
	}
	for _, room := range rooms {
		if err := tx.SetRoom(ctx, room); err != nil {
			return err
		}
	}
	return nil
}
