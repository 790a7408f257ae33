package store

import (
	"context"

	"beckon/internal/chat"
)

// AllGroups stands for every group, those that are listed later included.
const AllGroups chat.GroupID = 0

// SetOff throws the kill switch of one group or of AllGroups.
func (tx *Tx) SetOff(ctx context.Context, group chat.GroupID, off bool) error {
	if err := tx.exec(ctx, `DELETE FROM switches WHERE group_id = $1 OR $1 = 0`, group); err != nil {
		return err
	}
	return tx.exec(ctx, `INSERT INTO switches (group_id, off) VALUES ($1, $2)`, group, off)
}

// IsOff reports whether the bot is switched off in a group.
func (r Reader) IsOff(ctx context.Context, group chat.GroupID) (bool, error) {
	return value[bool](ctx, r, `SELECT off FROM switches WHERE group_id IN (0, $1) ORDER BY group_id DESC LIMIT 1`, group)
}
