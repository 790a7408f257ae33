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
	if err := control.Switch(ctx, c.Tx, c.scope, time.Time{}); err != nil {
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
	if err := control.Switch(ctx, c.Tx, c.scope, store.Forever()); err != nil {
		return "", err
	}
	if c.scope != nil && !c.Public {
		return fmt.Sprintf(c.say.OffIn, c.scope.Name), nil
	}
	return fmt.Sprintf(c.say.Off, c.describeScope()), nil
}

// mute mutes the member who is mentioned or replied to. Without such a member, it pauses the bot itself.
func (c *Invocation) mute(ctx context.Context) (string, error) {
	switch {
	case c.Target.ID != 0:
		return c.muteMember(ctx)
	case c.hasMention:
		// A member was meant but not found, so pausing the bot would be wrong.
		return c.usageHint(), nil
	case c.duration == 0:
		return c.switchOff(ctx)
	}
	until := c.Now.Add(c.duration)
	if err := control.Switch(ctx, c.Tx, c.scope, until); err != nil {
		return "", err
	}
	return fmt.Sprintf(c.say.PausedUntil, c.describeScope(), c.formatTime(until)), nil
}

// muteMember mutes the target for the given duration, or without one until they are unmuted.
func (c *Invocation) muteMember(ctx context.Context) (string, error) {
	until := store.Forever()
	text := fmt.Sprintf(c.say.Muted, c.Target.Label())
	if c.duration != 0 {
		until = c.Now.Add(c.duration)
		text = fmt.Sprintf(c.say.MutedUntil, c.Target.Label(), c.formatTime(until))
	}
	if err := control.SetMute(ctx, c.Tx, *c.scope, c.Target.ID, until); err != nil {
		return "", err
	}
	return text, nil
}

// unmute undoes mute, for a member or for the bot itself.
func (c *Invocation) unmute(ctx context.Context) (string, error) {
	if c.Target.ID == 0 && c.hasMention {
		return c.usageHint(), nil
	}
	if c.Target.ID == 0 {
		return c.switchOn(ctx)
	}
	if err := control.SetMute(ctx, c.Tx, *c.scope, c.Target.ID, time.Time{}); err != nil {
		return "", err
	}
	return fmt.Sprintf(c.say.Unmuted, c.Target.Label()), nil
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
