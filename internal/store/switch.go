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

// AdminSwitch is how a group's admins have left their own switch.
type AdminSwitch struct {
	OffUntil time.Time
	// Admin is whoever used it last.
	Admin chat.MemberID
}

// SetOffUntil sets the owners' kill switch of one group or of AllGroups. Switching all off silences every
// group. Switching all on leaves off the groups whose own switch is off. For one group, it resets the admins' switch.
func (tx *Tx) SetOffUntil(ctx context.Context, group chat.GroupID, until time.Time) error {
	if group == AllGroups {
		if err := tx.exec(ctx, `UPDATE switches SET overrides_all = 0`); err != nil {
			return err
		}
	}
	return tx.exec(ctx, `
		INSERT INTO switches (group_id, off_until, overrides_all) VALUES ($1, $2, 1)
		ON CONFLICT (group_id)
		DO UPDATE SET off_until = $2, overrides_all = 1, admin_off_until = 0, admin_member_id = NULL`,
		group, millis(until))
}

// SetAdminSwitch sets the admins' switch of a group. The bot speaks only while the owners' is on too.
func (tx *Tx) SetAdminSwitch(ctx context.Context, group chat.GroupID, position AdminSwitch) error {
	return tx.exec(ctx, `
		INSERT INTO switches (group_id, off_until, overrides_all, admin_off_until, admin_member_id)
		VALUES ($1, 0, 0, $2, $3)
		ON CONFLICT (group_id) DO UPDATE SET admin_off_until = $2, admin_member_id = $3`,
		group, millis(position.OffUntil), position.Admin)
}

// AdminSwitch returns the admins' switch of a group. It is zero if they haven't used it.
func (r Reader) AdminSwitch(ctx context.Context, group chat.GroupID) (AdminSwitch, error) {
	scan := func(row scanner) (AdminSwitch, error) {
		var position AdminSwitch
		err := row.Scan(timeOf(&position.OffUntil), &position.Admin)
		return position, err
	}
	position, _, err := queryOne(ctx, r, scan, `
		SELECT admin_off_until, COALESCE(admin_member_id, 0) FROM switches WHERE group_id = $1`, group)
	return position, err
}

// selectOwnersOffUntil selects the owners' switches that apply to the group $1.
const selectOwnersOffUntil = `
	SELECT off_until FROM switches
	WHERE group_id = $1
		OR (group_id = 0 AND NOT EXISTS (SELECT 1 FROM switches WHERE group_id = $1 AND overrides_all = 1))`

// OffUntil is when the bot may speak in a group again. That is in the past while it is on.
func (r Reader) OffUntil(ctx context.Context, group chat.GroupID) (time.Time, error) {
	until, _, err := queryOne(ctx, r, scanTime, `SELECT MAX(off_until) FROM (`+selectOwnersOffUntil+`
		UNION ALL SELECT admin_off_until FROM switches WHERE group_id = $1) AS applying`, group)
	return until, err
}

// OwnOffUntil is OffUntil by the group's own switches alone, whatever the one for all groups says.
func (r Reader) OwnOffUntil(ctx context.Context, group chat.GroupID) (time.Time, error) {
	until, _, err := queryOne(ctx, r, scanTime, `
		SELECT CASE WHEN admin_off_until > off_until THEN admin_off_until ELSE off_until END
		FROM switches WHERE group_id = $1`, group)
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

// IsOffByOwner reports whether an owner has switched the bot off or paused it, in a group or in all of them.
func (r Reader) IsOffByOwner(ctx context.Context, group chat.GroupID) (bool, error) {
	return queryValue[bool](ctx, r, `
		SELECT EXISTS (SELECT 1 FROM (`+selectOwnersOffUntil+`) AS applying WHERE off_until > $2)`,
		group, millis(r.Now()))
}
