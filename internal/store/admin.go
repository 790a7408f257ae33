package store

import (
	"context"

	"beckon/internal/chat"
)

// Admins returns the accounts that are admins of one of the account's groups.
func (r Reader) Admins(ctx context.Context, address chat.Address) ([]chat.Person, error) {
	scan := func(row scanner) (chat.Person, error) {
		var admin chat.Person
		err := row.Scan(&admin.LID, &admin.Phone)
		return admin, err
	}
	return queryAll(ctx, r, scan, `SELECT lid, phone FROM room_admins WHERE address = $1`, address)
}

// RemoveAdmin records that a person is no admin of a group, whether or not they were one.
func (tx *Tx) RemoveAdmin(ctx context.Context, address chat.Address, person chat.Person) error {
	return tx.exec(ctx, `DELETE FROM room_admins WHERE address = $1 AND (lid = $2 OR phone = $3)`,
		address, textOrNull(person.LID), textOrNull(person.Phone))
}
