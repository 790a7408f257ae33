// Package control is what an owner can see and change, from a chat, the command line or the web.
package control

import (
	"context"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
)

// Scope is one listed group, or all of them when it is nil.
type Scope = *config.Group

// Switch silences the bot until a time: store.Forever to switch it off, or zero to switch it on.
// While it is off, messages are still remembered. Switching all on leaves the GroupsKeptOff off.
func Switch(ctx context.Context, tx *store.Tx, scope Scope, offUntil time.Time) error {
	group, err := ensureGroupID(ctx, tx, scope)
	if err != nil {
		return err
	}
	return tx.SetOffUntil(ctx, group, offUntil)
}

// GroupsKeptOff are the listed groups that were switched off or paused one by one.
func GroupsKeptOff(ctx context.Context, db store.Reader, settings *config.Settings) ([]config.Group, error) {
	var keptOff []config.Group
	for _, listed := range settings.Groups {
		group, err := StoredGroupID(ctx, db, listed)
		if err != nil {
			return nil, err
		}
		offUntil, err := db.OwnOffUntil(ctx, group)
		if err != nil {
			return nil, err
		}
		if offUntil.After(db.Now()) {
			keptOff = append(keptOff, listed)
		}
	}
	return keptOff, nil
}

// ResetCap starts the hourly cap afresh, and leaves cooldowns and the daily cap alone.
func ResetCap(ctx context.Context, tx *store.Tx, scope Scope) error {
	group, err := ensureGroupID(ctx, tx, scope)
	if err != nil {
		return err
	}
	return tx.ResetCap(ctx, group, tx.Now())
}

// SetSarcasm stores how sarcastic the bot's answers in a scope are to be.
func SetSarcasm(ctx context.Context, tx *store.Tx, scope Scope, level int) error {
	group, err := ensureGroupID(ctx, tx, scope)
	if err != nil {
		return err
	}
	return tx.SetSarcasm(ctx, group, level)
}

// Groups are the listed groups in a scope.
func Groups(settings *config.Settings, scope Scope) []config.Group {
	if scope == nil {
		return settings.Groups
	}
	return []config.Group{*scope}
}

// ensureGroupID returns a scope's ID in the store, and adds the group there if it has none yet.
func ensureGroupID(ctx context.Context, tx *store.Tx, scope Scope) (chat.GroupID, error) {
	if scope == nil {
		return store.AllGroups, nil
	}
	return tx.EnsureGroup(ctx, scope.Name, scope.Address)
}

// SetMute makes the bot ignore a member who calls it in a group, until a time. The zero time unmutes them.
func SetMute(ctx context.Context, tx *store.Tx, listed config.Group, member chat.MemberID, until time.Time) error {
	group, err := ensureGroupID(ctx, tx, &listed)
	if err != nil {
		return err
	}
	return tx.SetMute(ctx, group, member, until)
}
