package cli

import (
	"context"
	"time"

	"beckon/internal/control"
	"beckon/internal/store"
)

type onCommand struct{ scopeFlag }

func (c onCommand) Run(ctx context.Context, s *session) error {
	return c.change(ctx, s, "The bot is on in %s.", func(tx *store.Tx, scope control.Scope) error {
		return control.Switch(ctx, tx, scope, time.Time{})
	})
}

type offCommand struct{ scopeFlag }

func (c offCommand) Run(ctx context.Context, s *session) error {
	return c.change(ctx, s, "The bot is off in %s. It still remembers what is said.", func(tx *store.Tx, scope control.Scope) error {
		return control.Switch(ctx, tx, scope, store.Forever())
	})
}

type resetCapCommand struct{ scopeFlag }

func (c resetCapCommand) Run(ctx context.Context, s *session) error {
	return c.change(ctx, s, "The hourly cap starts afresh in %s.", func(tx *store.Tx, scope control.Scope) error {
		return control.ResetCap(ctx, tx, scope)
	})
}
