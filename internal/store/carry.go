package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// carryOver applies what the present database knows to a backup that is about to take its place. The two may have
// given different IDs to the same group, member or message, so no ID of one is ever used in the other.
type carryOver struct {
	tx      *Tx
	present Reader
	// groups and members lead from the present database's IDs to the backup's.
	groups  map[chat.GroupID]chat.GroupID
	members map[chat.MemberID]chat.MemberID
}

// groupCarryOver is a carryOver within one group, which has an ID in each database.
type groupCarryOver struct {
	*carryOver
	presentGroup, group chat.GroupID
}

// CarryOver applies the erasures, edits and opt-outs of the present database to this one, which is a backup, and
// copies their records. Only a record counts: what the present database merely lacks is not taken as erased.
// Some of the erasing is left to ReadyForUse.
func (tx *Tx) CarryOver(ctx context.Context, present Reader) error {
	c := &carryOver{tx: tx, present: present}
	if err := c.matchGroups(ctx); err != nil {
		return err
	}
	if err := c.matchMembers(ctx); err != nil {
		return err
	}
	if err := c.carryEndings(ctx); err != nil {
		return err
	}
	if err := c.carryReminderChanges(ctx); err != nil {
		return err
	}
	for presentGroup, group := range c.groups {
		if err := (groupCarryOver{c, presentGroup, group}).run(ctx); err != nil {
			return err
		}
	}
	return nil
}

func (g groupCarryOver) run(ctx context.Context) error {
	// The fingerprints are copied first, since each later step adds some, and used last, once the messages that
	// have only been edited have their new text.
	minutes, err := g.carryFingerprints(ctx)
	if err != nil {
		return err
	}
	steps := []func(context.Context) error{
		g.carryOptOuts, g.carryForgettings, g.carryGroupForgetting, g.carryDeletions, g.carryEdits, g.carryKeeps,
		g.carryWithdrawnVotes, g.carryWithdrawnResponses, g.carryDigestRun,
	}
	for _, step := range steps {
		if err := step(ctx); err != nil {
			return err
		}
	}
	for _, minute := range minutes {
		if err := g.eraseByFingerprint(ctx, minute); err != nil {
			return err
		}
	}
	return nil
}

// carryDigestRun keeps a digest that was posted since from being posted again.
func (g groupCarryOver) carryDigestRun(ctx context.Context) error {
	later, _, err := g.present.DigestRun(ctx, g.presentGroup)
	if err != nil {
		return err
	}
	earlier, _, err := g.tx.DigestRun(ctx, g.group)
	if err != nil {
		return err
	}
	if !later.Slot.After(earlier.Slot) {
		return nil
	}
	return g.tx.SetDigestRun(ctx, g.group, DigestRun{Slot: later.Slot, Covered: later.Covered})
}

// Origin is when the database was made, to the second. Each of its backups has the same. It is for SQLite only.
func (r Reader) Origin(ctx context.Context) (time.Time, error) {
	origin, _, err := queryOne(ctx, r, scanTime, `SELECT unixepoch(MIN(tstamp)) * 1000 FROM goose_db_version`)
	return origin, err
}
