package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// widenForgetting ends a statement that adds a forgetting, so that a member's second never narrows their first.
const widenForgetting = `ON CONFLICT (group_id, member_id) DO UPDATE SET pending = 1,
	before_time = CASE WHEN excluded.before_time > forgettings.before_time
		THEN excluded.before_time ELSE forgettings.before_time END,
	through_id = CASE WHEN excluded.through_id > forgettings.through_id
		THEN excluded.through_id ELSE forgettings.through_id END`

// forgetting marks messages of a member, or of Anyone, for erasure: those from before a time, and those with an ID
// up to through.
type forgetting struct {
	group   chat.GroupID
	member  chat.MemberID
	before  time.Time
	through chat.MessageID
}

// isOnlyRetention reports whether the forgetting comes from ForgetBefore alone. What was taught outlives that.
func (f forgetting) isOnlyRetention() bool { return f.member == Anyone && f.through == 0 }

// Forget marks all that a member, or Anyone, has written in a group so far. SweepForgotten then erases it.
func (tx *Tx) Forget(ctx context.Context, group chat.GroupID, member chat.MemberID, now time.Time) error {
	last, err := tx.LastMessageID(ctx)
	if err != nil {
		return err
	}
	if err := tx.forgetAllButMessages(ctx, group, member); err != nil {
		return err
	}
	// WhatsApp's times are whole seconds, and a message may yet come in this one.
	return tx.addForgetting(ctx, forgetting{group, member, now.Truncate(time.Second), last})
}

// ForgetUntil is Forget for a member's own "forget me", which may be handled long after it was sent.
// What they wrote after it stays.
func (tx *Tx) ForgetUntil(ctx context.Context, group chat.GroupID, member chat.MemberID, sent, now time.Time) error {
	if err := tx.forgetAllButMessages(ctx, group, member); err != nil {
		return err
	}
	second := sent.Truncate(time.Second)
	if err := tx.addForgetting(ctx, forgetting{group: group, member: member, before: second}); err != nil {
		return err
	}
	// The forgetting can't cover the second of the "forget me", since a later message may yet come in it. So that
	// second is erased here, and so is what an import in the wrong time zone has dated in the future.
	for {
		done, err := tx.eraseBatchOf(ctx, `m.group_id = $1 AND m.member_id = $2 AND m.sent_at >= $3
			AND (m.sent_at < $3 + 1000 OR m.source = 'import' AND m.sent_at > $4)`,
			group, member, millis(second), millis(now))
		if err != nil {
			return err
		}
		if done {
			return nil
		}
	}
}

func (tx *Tx) forgetAllButMessages(ctx context.Context, group chat.GroupID, member chat.MemberID) error {
	err := tx.exec(ctx, `DELETE FROM removals WHERE group_id = $1 AND $2 IN (0, member_id)`, group, member)
	if err != nil {
		return err
	}
	if err := tx.forgetTags(ctx, group, member); err != nil {
		return err
	}
	if member == Anyone {
		if err := tx.forgetAllLessons(ctx, group); err != nil {
			return err
		}
		err := tx.exec(ctx, `UPDATE groups SET forgotten_at = $2 WHERE id = $1`, group, millis(tx.Now()))
		if err != nil {
			return err
		}
	}
	return tx.forgetVotesAndReminders(ctx, forgetting{group: group, member: member, before: Forever()})
}

// forgetVotesAndReminders erases at once all that a forgetting covers apart from messages.
func (tx *Tx) forgetVotesAndReminders(ctx context.Context, f forgetting) error {
	if err := tx.forgetResponses(ctx, f); err != nil {
		return err
	}
	if err := tx.forgetVotes(ctx, f); err != nil {
		return err
	}
	if err := tx.forgetPinsAndKeeps(ctx, f); err != nil {
		return err
	}
	if err := tx.forgetLessons(ctx, f); err != nil {
		return err
	}
	if err := tx.forgetRemindersAndPolls(ctx, f); err != nil {
		return err
	}
	return tx.markScrubDue(ctx)
}

// ForgetBefore marks a group's messages from before a time. SweepForgotten then erases them.
func (tx *Tx) ForgetBefore(ctx context.Context, group chat.GroupID, before time.Time) error {
	return tx.addForgetting(ctx, forgetting{group: group, member: Anyone, before: before})
}

func (tx *Tx) addForgetting(ctx context.Context, f forgetting) error {
	return tx.exec(ctx, `
		INSERT INTO forgettings (group_id, member_id, before_time, through_id, pending) VALUES ($1, $2, $3, $4, 1) `+
		widenForgetting, f.group, f.member, millis(f.before), f.through)
}

// HasForgotten reports whether SweepForgotten has work in one group or in AllGroups.
func (r Reader) HasForgotten(ctx context.Context, group chat.GroupID) (bool, error) {
	return queryValue[bool](ctx, r, `
		SELECT EXISTS (SELECT 1 FROM forgettings WHERE pending = 1 AND $1 IN (0, group_id))`, group)
}

// HasFutureForgetting reports whether a forgetting was recorded by a clock that has since been set back.
func (r Reader) HasFutureForgetting(ctx context.Context, now time.Time) (bool, error) {
	return queryValue[bool](ctx, r, `SELECT EXISTS (SELECT 1 FROM forgettings WHERE before_time > $1)`,
		millis(now.Add(clockSlack)))
}

// EndFutureForgettings makes the forgettings that end in the future end now. Otherwise they would keep out every
// new message until their time came.
func (tx *Tx) EndFutureForgettings(ctx context.Context, now time.Time) error {
	return tx.exec(ctx, `UPDATE forgettings SET before_time = $1 WHERE before_time > $2`,
		millis(now.Truncate(time.Second)), millis(now.Add(clockSlack)))
}

func scanForgetting(row scanner) (forgetting, error) {
	var f forgetting
	err := row.Scan(&f.group, &f.member, timeOf(&f.before), &f.through)
	return f, err
}

// SweepForgotten erases a batch of the messages that were marked to be forgotten.
func (tx *Tx) SweepForgotten(ctx context.Context) error {
	f, found, err := queryOne(ctx, tx.Reader, scanForgetting, `
		SELECT group_id, member_id, before_time, through_id FROM forgettings
		WHERE pending = 1 ORDER BY member_id DESC LIMIT 1`)
	if err != nil {
		return err
	}
	if !found {
		return nil
	}
	done, err := tx.eraseForgottenBatch(ctx, f)
	if err != nil {
		return err
	}
	if !done {
		return nil
	}
	// A command may have taught something from these messages while they waited for their turn.
	if !f.isOnlyRetention() {
		if err := tx.forgetLessons(ctx, f); err != nil {
			return err
		}
	}
	return tx.exec(ctx, `UPDATE forgettings SET pending = 0, through_id = 0 WHERE group_id = $1 AND member_id = $2`,
		f.group, f.member)
}

// eraseForgottenBatch erases a batch of one forgetting's messages, and reports whether that was all of them.
func (tx *Tx) eraseForgottenBatch(ctx context.Context, f forgetting) (done bool, err error) {
	whose := `m.group_id = $1 AND m.member_id = $2`
	if f.member == Anyone {
		whose = `m.group_id = $1 AND $2 = 0`
	}
	done, err = tx.eraseBatchOf(ctx, whose+` AND m.sent_at < $3`, f.group, f.member, millis(f.before))
	if err != nil {
		return false, err
	}
	if !done || f.through == 0 {
		return done, nil
	}
	return tx.eraseBatchOf(ctx, whose+` AND m.id <= $3`, f.group, f.member, f.through)
}
