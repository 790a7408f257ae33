package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"beckon/internal/chat"
)

// carryOver applies what the present database knows to a backup that is about to take its place. The two may have
// given different IDs to the same group, member or message, so no ID of one is ever used in the other.
type carryOver struct {
	tx      *Tx
	present Reader
	lineage Lineage
	// groups and members lead from the present database's IDs to the backup's.
	groups  map[chat.GroupID]chat.GroupID
	members map[chat.MemberID]chat.MemberID
	// endedLessons are the backup's lessons that carryLessonEndings has ended.
	endedLessons []Lesson
	// damage is the first error that came from a damaged part of the present database.
	damage error
}

// ErrPartlyCarried means that CarryOver has done all that a damaged present database allows. Its work can be committed.
var ErrPartlyCarried = errors.New("part of it is damaged")

// groupCarryOver is a carryOver within one group, which has an ID in each database.
type groupCarryOver struct {
	*carryOver
	presentGroup, group chat.GroupID
}

// CarryOver applies the erasures, edits, opt-outs and switches of the present database to this one, which is a
// backup, and copies their records. Only a record counts: what the present database merely lacks is not taken as
// erased. Some of the erasing is left to ReadyForUse.
func (tx *Tx) CarryOver(ctx context.Context, present Reader) error {
	c := &carryOver{tx: tx, present: present}
	if err := c.matchGroups(ctx); err != nil {
		return err
	}
	if err := c.matchMembers(ctx); err != nil {
		return err
	}
	steps := []carryStep{
		c.findLineage, c.carryLessonEndings, c.carryReminderEndings, c.carryReminderChanges, c.carrySwitches,
	}
	// What is copied comes after all erasing, since its sources may be in another group.
	copying := []carryStep{c.carryReminderSources}
	for presentGroup, group := range c.groups {
		g := groupCarryOver{c, presentGroup, group}
		steps = append(steps, g.run)
		copying = append(copying, g.carrySuccessors)
	}
	steps = append(steps, copying...)
	steps = append(steps, c.carryProgress)
	if err := c.runPastDamage(ctx, steps...); err != nil {
		return err
	}
	if c.damage != nil {
		return fmt.Errorf("%w: %w", ErrPartlyCarried, c.damage)
	}
	return nil
}

type carryStep func(context.Context) error

// runPastDamage goes on after a step that has met damage, so that one bad page doesn't undo every opt-out and erasure.
func (c *carryOver) runPastDamage(ctx context.Context, steps ...carryStep) error {
	for _, step := range steps {
		err := step(ctx)
		if IsDamage(err) {
			c.damage = cmp.Or(c.damage, err)
		} else if err != nil {
			return err
		}
	}
	return nil
}

func (g groupCarryOver) run(ctx context.Context) error {
	// The fingerprints are copied first, since each later step adds some, and used last, once the messages that
	// have only been edited have their new text.
	var minutes []int64
	copyFingerprints := func(ctx context.Context) (err error) {
		minutes, err = g.carryFingerprints(ctx)
		return err
	}
	err := g.runPastDamage(ctx,
		copyFingerprints, g.carryOptOuts, g.carryForgettings, g.carryGroupForgetting, g.carryDeletions, g.carryEdits,
		g.carryKeeps, g.carryWithdrawnVotes, g.carryWithdrawnResponses, g.carryDigestRun, g.carryMutes,
		g.carryRetention)
	if err != nil {
		return err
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
