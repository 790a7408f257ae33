package cli

import (
	"context"
	"strings"
	"time"

	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/store"
)

type onCommand struct{ scopeFlag }

func (c onCommand) Run(ctx context.Context, s *session) error {
	switchOn := func(tx *store.Tx, scope control.Scope) error { return control.Switch(ctx, tx, scope, time.Time{}) }
	const on = "The bot is on in %s."
	const onWithExceptions = "The bot is on in %s, except those that were switched off one by one."
	if c.Group != "" {
		return c.applyChange(ctx, s, on, switchOn)
	}
	core, err := s.open(ctx)
	if err != nil {
		// The switch works even with broken settings, but then no group can be named.
		return c.applyChange(ctx, s, onWithExceptions, switchOn)
	}
	keptOff, err := control.GroupsKeptOff(ctx, core.DB.Reader, core.Settings.Current())
	if err != nil {
		return err
	}
	if len(keptOff) == 0 {
		return c.applyChange(ctx, s, on, switchOn)
	}
	if err := c.applyChange(ctx, s, onWithExceptions, switchOn); err != nil {
		return err
	}
	for _, group := range keptOff {
		s.printf("%s stays off. To switch it on, run: beckon on --group %s\n",
			oneLine(group.Name), groupArgument(group))
	}
	return nil
}

// groupArgument names a group in a command that can be pasted into a shell. Members choose a group's
// name, so its id is used where it has one.
func groupArgument(group config.Group) string {
	if group.Address != "" {
		return string(group.Address)
	}
	return "'" + strings.ReplaceAll(oneLine(group.Name), "'", `'\''`) + "'"
}

type offCommand struct{ scopeFlag }

func (c offCommand) Run(ctx context.Context, s *session) error {
	const sentence = "The bot is off in %s. It still remembers what is said."
	return c.applyChange(ctx, s, sentence, func(tx *store.Tx, scope control.Scope) error {
		return control.Switch(ctx, tx, scope, store.Forever())
	})
}

type resetCapCommand struct{ scopeFlag }

func (c resetCapCommand) Run(ctx context.Context, s *session) error {
	return c.applyChange(ctx, s, "The hourly cap starts afresh in %s.", func(tx *store.Tx, scope control.Scope) error {
		return control.ResetCap(ctx, tx, scope)
	})
}
