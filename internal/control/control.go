// Package control is what an owner can see and change, from a chat, the command line or the web.
package control

import (
	"context"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
)

// Scope is one listed group, or all of them when it is nil.
type Scope = *config.Group

// Switch turns the bot off or on. While it is off, messages are still remembered.
func Switch(ctx context.Context, tx *store.Tx, scope Scope, off bool) error {
	group, err := ensure(ctx, tx, scope)
	if err != nil {
		return err
	}
	return tx.SetOff(ctx, group, off)
}

func ensure(ctx context.Context, tx *store.Tx, scope Scope) (chat.GroupID, error) {
	if scope == nil {
		return store.AllGroups, nil
	}
	return tx.EnsureGroup(ctx, scope.Name, scope.Address)
}
