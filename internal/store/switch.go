package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// AllGroups stands for every group, those that are listed later included.
const AllGroups chat.GroupID = 0

// Forever is the end time of something that lasts until someone ends it, such as a switch or an opt-out.
func Forever() time.Time { return time.Date(9999, time.January, 1, 0, 0, 0, 0, time.UTC) }

// SetOffUntil sets the kill switch of one group or of AllGroups. Switching all off silences every
// group. Switching all on leaves off the groups whose own switch is off.
func (tx *Tx) SetOffUntil(ctx context.Context, group chat.GroupID, until time.Time) error {
	if group == AllGroups {
		if err := tx.exec(ctx, `UPDATE switches SET overrides_all = 0`); err != nil {
			return err
		}
	}
	return tx.exec(ctx, `
		INSERT INTO switches (group_id, off_until, overrides_all) VALUES ($1, $2, 1)
		ON CONFLICT (group_id) DO UPDATE SET off_until = $2, overrides_all = 1`, group, millis(until))
}

// OffUntil is when the bot may speak in a group again. That is in the past while it is on.
func (r Reader) OffUntil(ctx context.Context, group chat.GroupID) (time.Time, error) {
	until, _, err := queryOne(ctx, r, scanTime, `
		SELECT MAX(off_until) FROM switches
		WHERE group_id = $1
			OR (group_id = 0 AND NOT EXISTS (SELECT 1 FROM switches WHERE group_id = $1 AND overrides_all = 1))`, group)
	return until, err
}

// OwnOffUntil is OffUntil by the group's own switch alone, whatever the one for all groups says.
func (r Reader) OwnOffUntil(ctx context.Context, group chat.GroupID) (time.Time, error) {
	until, _, err := queryOne(ctx, r, scanTime, `SELECT off_until FROM switches WHERE group_id = $1`, group)
	return until, err
}

// IsOff reports whether the bot is switched off or paused in a group.
func (r Reader) IsOff(ctx context.Context, group chat.GroupID) (bool, error) {
	until, err := r.OffUntil(ctx, group)
	if err != nil {
		return false, err
	}
	return until.After(r.Now()), nil
}
