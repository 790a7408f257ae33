package store

import (
	"context"
	"errors"
	"time"

	"beckon/internal/chat"
)

const widenForgetting = `ON CONFLICT (group_id, member_id) DO UPDATE SET pending = 1,
	before_time = CASE WHEN excluded.before_time > forgettings.before_time THEN excluded.before_time ELSE forgettings.before_time END,
	through_id = CASE WHEN excluded.through_id > forgettings.through_id THEN excluded.through_id ELSE forgettings.through_id END`

// Forget dooms what a member, or Anyone, has written in a group so far. SweepForgotten erases it.
func (tx *Tx) Forget(ctx context.Context, group chat.GroupID, member chat.MemberID, now time.Time) error {
	last, err := tx.LastMessageID(ctx)
	if err != nil {
		return err
	}
	err = errors.Join(tx.forgetVotes(ctx, group, member), tx.needScrub(ctx),
		tx.exec(ctx, `DELETE FROM reminders WHERE group_id = $1 AND $2 IN (0, member_id)`, group, member))
	if err != nil {
		return err
	}
	// WhatsApp's times are whole seconds, and a message may yet come in this one.
	return tx.forget(ctx, group, member, now.Truncate(time.Second), last)
}

// ForgetBefore dooms a group's messages from before a time.
func (tx *Tx) ForgetBefore(ctx context.Context, group chat.GroupID, before time.Time) error {
	return tx.forget(ctx, group, Anyone, before, 0)
}

func (tx *Tx) forget(ctx context.Context, group chat.GroupID, member chat.MemberID, before time.Time, through chat.MessageID) error {
	return tx.exec(ctx, `INSERT INTO forgettings VALUES ($1, $2, $3, $4, 1) `+widenForgetting, group, member, millis(before), through)
}

// HasForgotten reports whether SweepForgotten has work.
func (r Reader) HasForgotten(ctx context.Context) (bool, error) {
	return value[bool](ctx, r, `SELECT EXISTS (SELECT 1 FROM forgettings WHERE pending = 1)`)
}

type forgetting struct {
	group           chat.GroupID
	member          chat.MemberID
	before, through int64
}

// SweepForgotten erases a batch of the doomed messages.
func (tx *Tx) SweepForgotten(ctx context.Context) error {
	f, found, err := one(ctx, tx.Reader, func(row scanner) (forgetting, error) {
		var f forgetting
		err := row.Scan(&f.group, &f.member, &f.before, &f.through)
		return f, err
	}, `SELECT group_id, member_id, before_time, through_id FROM forgettings WHERE pending = 1 ORDER BY member_id DESC LIMIT 1`)
	if err != nil || !found {
		return err
	}
	whose := `m.group_id = $1 AND m.member_id = $2`
	if f.member == Anyone {
		whose = `m.group_id = $1 AND $2 = 0`
	}
	erased, err := tx.eraseWhere(ctx, whose+` AND m.sent_at < $3`, f.group, f.member, f.before)
	if err == nil && erased < eraseBatch && f.through > 0 {
		erased, err = tx.eraseWhere(ctx, whose+` AND m.id <= $3`, f.group, f.member, f.through)
	}
	if err != nil || erased == eraseBatch {
		return err
	}
	return tx.exec(ctx, `UPDATE forgettings SET pending = 0, through_id = 0 WHERE group_id = $1 AND member_id = $2`, f.group, f.member)
}

// OptOut keeps what a member writes in a group from being stored, from a time on.
func (tx *Tx) OptOut(ctx context.Context, group chat.GroupID, member chat.MemberID, from time.Time) error {
	if out, err := tx.IsOptedOut(ctx, group, member); err != nil || out {
		return err
	}
	return tx.exec(ctx, `INSERT INTO opt_outs VALUES ($1, $2, $3, $4)`, group, member, millis(from), millis(Forever()))
}

// OptIn ends an OptOut. What was written meanwhile stays out, whatever is imported later.
func (tx *Tx) OptIn(ctx context.Context, group chat.GroupID, member chat.MemberID, from time.Time) error {
	return tx.exec(ctx, `UPDATE opt_outs SET to_time = $3 WHERE group_id = $1 AND member_id = $2 AND to_time > $3`, group, member, millis(from))
}

// IsOptedOut reports whether a member's next message would be kept out.
func (r Reader) IsOptedOut(ctx context.Context, group chat.GroupID, member chat.MemberID) (bool, error) {
	return value[bool](ctx, r, `SELECT EXISTS (SELECT 1 FROM opt_outs WHERE group_id = $1 AND member_id = $2 AND to_time = $3)`,
		group, member, millis(Forever()))
}
