package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/daemon"
	"beckon/internal/store"
)

// scopeFlag is for a command that acts on one group or on all.
type scopeFlag struct {
	Group string `help:"A listed group's name or id (default: all groups)."`
}

// open opens the core and finds the flag's group. The scope is nil if no group was named.
func (f scopeFlag) open(ctx context.Context, s *session) (*daemon.Core, control.Scope, error) {
	core, err := s.open(ctx)
	if err != nil {
		return nil, nil, err
	}
	if f.Group == "" {
		return core, nil, nil
	}
	group, err := core.Settings.Current().FindGroup(f.Group)
	return core, &group, err
}

// scopedChange is a change to one group, or to all if the scope is nil.
type scopedChange func(*store.Tx, control.Scope) error

// applyChange applies a change to the flag's scope and prints a sentence, whose %s is the scope.
func (f scopeFlag) applyChange(ctx context.Context, s *session, sentence string, apply scopedChange) error {
	if _, settingsErr := config.Load(s.home, s.environ); settingsErr != nil {
		if f.Group != "" {
			return fmt.Errorf("%w; until that is mended, this command works only without --group", settingsErr)
		}
		if err := s.changeAllWithoutSettings(ctx, apply); err != nil {
			return errors.Join(settingsErr, err)
		}
		s.printf(sentence+"\n", "every group")
		return nil
	}
	core, scope, err := f.open(ctx, s)
	if err != nil {
		return err
	}
	if err := core.DB.Write(ctx, func(tx *store.Tx) error { return apply(tx, scope) }); err != nil {
		return err
	}
	where := "every group"
	if scope != nil {
		where = oneLine(scope.Name)
	}
	s.printf(sentence+"\n", where)
	return nil
}

// changeAllWithoutSettings applies a change to all groups while the settings are broken. A running bot keeps
// its last good settings, so a typo in them must not disable the kill switch.
func (s *session) changeAllWithoutSettings(ctx context.Context, apply scopedChange) error {
	if err := s.home.Create(); err != nil {
		return err
	}
	server, err := config.FindDatabase(s.home, s.environ)
	if err != nil {
		return err
	}
	db, err := store.Open(ctx, cmp.Or(server, s.home.Database()), time.Now)
	if err != nil {
		return err
	}
	defer db.Close()
	return db.Write(ctx, func(tx *store.Tx) error { return apply(tx, nil) })
}

// storedGroupFlag is for a command that needs exactly one group, listed or imported.
type storedGroupFlag struct {
	Group string `help:"The group's name or id (default: the only group)."`
}

// open opens the core for reading messages, and finds the flag's group. If there is no such group, it returns
// the core along with the error, so that an import can start a new one.
func (f storedGroupFlag) open(ctx context.Context, s *session) (*daemon.Core, control.StoredGroup, error) {
	core, err := s.openHistory(ctx)
	if err != nil {
		return nil, control.StoredGroup{}, err
	}
	group, err := control.FindStoredGroup(ctx, core.DB.Reader, core.Settings.Current(), f.Group)
	return core, group, err
}

// storedGroupsFlag is for a command that acts on one group or on all, whether they are listed, imported or were
// once listed.
type storedGroupsFlag struct {
	Group string `help:"The group's name or id (default: all groups)."`
}

// open opens the core for reading what members wrote, and finds the flag's groups.
func (f storedGroupsFlag) open(ctx context.Context, s *session) (*daemon.Core, []control.StoredGroup, error) {
	if f.Group != "" {
		core, group, err := storedGroupFlag(f).open(ctx, s)
		return core, []control.StoredGroup{group}, err
	}
	core, err := s.openHistory(ctx)
	if err != nil {
		return nil, nil, err
	}
	groups, err := control.StoredGroups(ctx, core.DB.Reader, core.Settings.Current())
	return core, groups, err
}
