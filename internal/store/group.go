package store

import (
	"context"

	"beckon/internal/chat"
)

// Group is a group that has a history.
type Group struct {
	ID      chat.GroupID
	Name    string
	Address chat.Address
}

const selectGroup = `SELECT id, name, COALESCE(address, '') FROM groups `

func scanGroup(row scanner) (Group, error) {
	var g Group
	err := row.Scan(&g.ID, &g.Name, &g.Address)
	return g, err
}

// Group returns the group with this ID, or zero.
func (r Reader) Group(ctx context.Context, id chat.GroupID) (Group, error) {
	group, _, err := queryOne(ctx, r, scanGroup, selectGroup+`WHERE id = $1`, id)
	return group, err
}

// FindGroup returns the stored group for a listed one: the group at this address, or else a group of this name
// which has no address yet. Without an address, the name alone decides.
func (r Reader) FindGroup(ctx context.Context, name string, address chat.Address) (Group, bool, error) {
	return queryOne(ctx, r, scanGroup, selectGroup+`
		WHERE is_direct = 0 AND (address = $2 OR (folded_name = $1 AND (address IS NULL OR $2 = '')))
		ORDER BY COALESCE(address, '') = $2 DESC, id LIMIT 1`, foldCase(name), address)
}

// EnsureGroup finds a group as FindGroup does, or creates it. A stored group without an address gets this one
// and keeps it.
func (tx *Tx) EnsureGroup(ctx context.Context, name string, address chat.Address) (chat.GroupID, error) {
	group, found, err := tx.FindGroup(ctx, name, address)
	if err != nil {
		return 0, err
	}
	if !found {
		return queryValue[chat.GroupID](ctx, tx.Reader, `
			INSERT INTO groups (name, folded_name, address) VALUES ($1, $2, $3) RETURNING id`,
			name, foldCase(name), textOrNull(address))
	}
	isUpToDate := group.Address == address && group.Name == name
	if address == "" || isUpToDate {
		return group.ID, nil
	}
	// An imported group can be found only by its name, so it gets another when this group takes that name.
	err = tx.exec(ctx, `
		UPDATE groups SET name = name || ' (imported)', folded_name = folded_name || ' (imported)'
		WHERE folded_name = $2 AND address IS NULL AND id <> $1`, group.ID, foldCase(name))
	if err != nil {
		return 0, err
	}
	return group.ID, tx.exec(ctx, `UPDATE groups SET name = $2, folded_name = $3, address = $4 WHERE id = $1`,
		group.ID, name, foldCase(name), address)
}

// Groups returns every group that has messages or lessons, listed or not.
func (r Reader) Groups(ctx context.Context) ([]Group, error) {
	return queryAll(ctx, r, scanGroup, selectGroup+`
		WHERE is_direct = 0 AND EXISTS (SELECT 1 FROM history WHERE group_id = groups.id)
			OR EXISTS (SELECT 1 FROM lessons WHERE group_id = groups.id)
		ORDER BY id`)
}

// GroupsWithContent returns every group that holds anyone's words: messages, also of an import under way, reminders
// or lessons.
func (r Reader) GroupsWithContent(ctx context.Context) ([]Group, error) {
	return queryAll(ctx, r, scanGroup, selectGroup+`
		WHERE is_direct = 0 AND EXISTS (SELECT 1 FROM messages WHERE group_id = groups.id)
			OR EXISTS (SELECT 1 FROM imports WHERE group_id = groups.id)
			OR EXISTS (SELECT 1 FROM reminders WHERE group_id = groups.id)
			OR EXISTS (SELECT 1 FROM lessons WHERE group_id = groups.id)
		ORDER BY id`)
}
