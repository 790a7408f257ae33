package command

import (
	"context"
	"fmt"
	"time"

	"beckon/internal/control"
	"beckon/internal/store"
)

// switchOn ends "off" or a pause. If it is for all groups and some stay off by their own switch, it names them.
func (c *Invocation) switchOn(ctx context.Context) (string, error) {
	if err := c.setSwitch(ctx, time.Time{}); err != nil {
		return "", err
	}
	if c.scope != nil {
		return fmt.Sprintf(c.say.On, c.describeScope()), nil
	}
	keptOff, err := control.GroupsKeptOff(ctx, c.Tx.Reader, c.Settings)
	if err != nil {
		return "", err
	}
	if len(keptOff) == 0 {
		return fmt.Sprintf(c.say.On, c.describeScope()), nil
	}
	return c.describeEachStatus(ctx, c.describeSwitch)
}

// describeSwitch says whether the bot is on in a group and, if not, gives the command that switches it on.
func (c *Invocation) describeSwitch(group control.GroupStatus) string {
	if !group.Off {
		return fmt.Sprintf(c.say.On, fmt.Sprintf(c.say.In, group.Name))
	}
	return fmt.Sprintf(c.say.StaysOff, group.Name)
}

func (c *Invocation) switchOff(ctx context.Context) (string, error) {
	if err := c.setSwitch(ctx, store.Forever()); err != nil {
		return "", err
	}
	if c.scope != nil && !c.Public {
		return fmt.Sprintf(c.say.OffIn, c.scope.Name), nil
	}
	return fmt.Sprintf(c.say.Off, c.describeScope()), nil
}

// pause switches the bot off for the given duration, or without one until it is switched on.
func (c *Invocation) pause(ctx context.Context) (string, error) {
	if c.duration == 0 {
		return c.switchOff(ctx)
	}
	until := c.Now.Add(c.duration)
	if err := c.setSwitch(ctx, until); err != nil {
		return "", err
	}
	return fmt.Sprintf(c.say.PausedUntil, c.describeScope(), c.formatTime(until)), nil
}

// setSwitch moves the owners' switch for an owner. For anyone else it moves the admins' switch of this group.
func (c *Invocation) setSwitch(ctx context.Context, offUntil time.Time) error {
	if c.Owner {
		return control.Switch(ctx, c.Tx, c.scope, offUntil)
	}
	return c.Tx.SetAdminSwitch(ctx, c.Group, store.AdminSwitch{OffUntil: offUntil, Admin: c.Sender.ID})
}

func (c *Invocation) resetCap(ctx context.Context) (string, error) {
	if err := control.ResetCap(ctx, c.Tx, c.scope); err != nil {
		return "", err
	}
	return fmt.Sprintf(c.say.CapReset, c.describeScope()), nil
}

// sarcasm sets the tone. Without a level, it tells the tone of each group.
func (c *Invocation) sarcasm(ctx context.Context) (string, error) {
	if c.level == noLevel {
		return c.describeEachStatus(ctx, func(group control.GroupStatus) string {
			return c.describeTone(fmt.Sprintf(c.say.In, group.Name), group.Sarcasm)
		})
	}
	if err := control.SetSarcasm(ctx, c.Tx, c.scope, c.level); err != nil {
		return "", err
	}
	return c.describeTone(c.describeScope(), c.level), nil
}

func (c *Invocation) describeTone(place string, level int) string {
	return fmt.Sprintf(c.say.Sarcasm, place, level, c.say.Tones[level])
}
