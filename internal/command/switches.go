package command

import (
	"context"
	"fmt"
	"time"

	"beckon/internal/control"
	"beckon/internal/store"
)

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

func (c *Invocation) mute(ctx context.Context) (string, error) {
	until := c.Now.Add(c.duration)
	switch {
	case c.Target.ID == 0 && c.hasMention:
		return fmt.Sprintf(c.say.Usage, c.usage(c.verb)), nil
	case c.Target.ID == 0 && c.duration == 0:
		return c.switchOff(ctx)
	case c.Target.ID == 0:
		return fmt.Sprintf(c.say.PausedUntil, c.describeScope(), c.formatTime(until)), control.Switch(ctx, c.Tx, c.scope, until)
	case c.duration == 0:
		return fmt.Sprintf(c.say.Muted, c.Target.Label()), control.SetMute(ctx, c.Tx, *c.scope, c.Target.ID, store.Forever())
	}
	return fmt.Sprintf(c.say.MutedUntil, c.Target.Label(), c.formatTime(until)), control.SetMute(ctx, c.Tx, *c.scope, c.Target.ID, until)
}

func (c *Invocation) unmute(ctx context.Context) (string, error) {
	if c.Target.ID == 0 && c.hasMention {
		return fmt.Sprintf(c.say.Usage, c.usage(c.verb)), nil
	} else if c.Target.ID == 0 {
		return c.switchOn(ctx)
	}
	return fmt.Sprintf(c.say.Unmuted, c.Target.Label()), control.SetMute(ctx, c.Tx, *c.scope, c.Target.ID, time.Time{})
}

func (c *Invocation) resetCap(ctx context.Context) (string, error) {
	return fmt.Sprintf(c.say.CapReset, c.describeScope()), control.ResetCap(ctx, c.Tx, c.scope)
}

// sarcasm sets the tone or, given no level, tells it.
func (c *Invocation) sarcasm(ctx context.Context) (string, error) {
	if c.level != noLevel {
		return fmt.Sprintf(c.say.Sarcasm, c.describeScope(), c.level, c.say.Tones[c.level]), control.SetSarcasm(ctx, c.Tx, c.scope, c.level)
	}
	return c.describeEachStatus(ctx, func(group control.GroupStatus) string {
		return fmt.Sprintf(c.say.Sarcasm, fmt.Sprintf(c.say.In, group.Name), group.Sarcasm, c.say.Tones[group.Sarcasm])
	})
}
