package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// AllGroups stands for every group, those that are listed later included.
const AllGroups chat.GroupID = 0

// Forever is the end of what only an owner ends.
func Forever() time.Time { return time.Date(9999, time.January, 1, 0, 0, 0, 0, time.UTC) }

// SetOffUntil throws the kill switch of one group or of AllGroups.
func (tx *Tx) SetOffUntil(ctx context.Context, group chat.GroupID, until time.Time) error {
	if err := tx.exec(ctx, `DELETE FROM switches WHERE group_id = $1 OR $1 = 0`, group); err != nil {
		return err
	}
	return tx.exec(ctx, `INSERT INTO switches VALUES ($1, $2)`, group, millis(until))
}

// OffUntil is when the bot may speak in a group again. That is in the past while it is on.
func (r Reader) OffUntil(ctx context.Context, group chat.GroupID) (time.Time, error) {
	until, _, err := one(ctx, r, timeColumn, `SELECT off_until FROM switches WHERE group_id IN (0, $1) ORDER BY group_id = 0 LIMIT 1`, group)
	return until, err
}

// IsOff reports whether the bot is switched off or paused in a group.
func (r Reader) IsOff(ctx context.Context, group chat.GroupID) (bool, error) {
	until, err := r.OffUntil(ctx, group)
	return until.After(time.Now()), err
}

// ResetCap keeps earlier questions from counting toward the hourly cap of one group or of AllGroups.
func (tx *Tx) ResetCap(ctx context.Context, group chat.GroupID, now time.Time) error {
	return tx.exec(ctx, `UPDATE groups SET cap_reset_at = $2 WHERE id = $1 OR $1 = 0`, group, millis(now))
}
