package store

import (
	"context"

	"beckon/internal/chat"
)

// SetSarcasm sets the tone of one group or of AllGroups.
func (tx *Tx) SetSarcasm(ctx context.Context, group chat.GroupID, level int) error {
	if err := tx.exec(ctx, `DELETE FROM tones WHERE group_id = $1 OR $1 = 0`, group); err != nil {
		return err
	}
	return tx.exec(ctx, `INSERT INTO tones (group_id, sarcasm) VALUES ($1, $2)`, group, level)
}

// Sarcasm is a group's tone, from 0 for none.
func (r Reader) Sarcasm(ctx context.Context, group chat.GroupID) (int, error) {
	return queryValue[int](ctx, r, `
		SELECT sarcasm FROM tones WHERE group_id IN (0, $1) ORDER BY group_id = 0 LIMIT 1`, group)
}
