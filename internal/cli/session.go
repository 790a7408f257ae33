package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"time"

	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/daemon"
	"beckon/internal/store"
)

// session is one command's surroundings, and what it has opened.
type session struct {
	home            config.Home
	environ         []string
	in, out, errOut *os.File

	// logLevel keeps the log quiet until the bot runs.
	logLevel slog.LevelVar
	core     *daemon.Core
	bot      *daemon.Bot
}

func (s *session) open(ctx context.Context) (*daemon.Core, error) {
	if s.core != nil {
		return s.core, nil
	}
	s.logLevel.Set(slog.LevelError)
	core, err := daemon.Open(ctx, s.home, s.environ, slog.New(slog.NewTextHandler(s.errOut, &slog.HandlerOptions{Level: &s.logLevel})))
	s.core = core
	return core, err
}

// openHistory is open for a command that reads messages. With no bot running, some may be overdue.
func (s *session) openHistory(ctx context.Context) (*daemon.Core, error) {
	core, err := s.open(ctx)
	if err != nil {
		return nil, err
	}
	if running, err := core.Running(); err != nil || running {
		return core, err
	}
	return core, core.Janitor().Finish(ctx)
}

// claimLink takes the data folder, for a command that connects.
func (s *session) claimLink(ctx context.Context) (*daemon.Bot, error) {
	core, err := s.open(ctx)
	if err != nil {
		return nil, err
	}
	s.bot, err = core.Claim(ctx)
	return s.bot, err
}

func (s *session) close() error {
	var err error
	if s.bot != nil {
		err = s.bot.Release()
	}
	if s.core != nil {
		err = errors.Join(err, s.core.Close())
	}
	return err
}

// scopeFlag is for a command that acts on one group or on all.
type scopeFlag struct {
	Group string `help:"A listed group's name or id (default: all groups)."`
}

func (f scopeFlag) open(ctx context.Context, s *session) (*daemon.Core, control.Scope, error) {
	core, err := s.open(ctx)
	if err != nil || f.Group == "" {
		return core, nil, err
	}
	group, err := core.Settings.Current().FindGroup(f.Group)
	return core, &group, err
}

// scopedChange is a change to one group, or to all if the scope is nil.
type scopedChange func(*store.Tx, control.Scope) error

// applyChange applies a change to the flag's scope and prints a sentence, whose %s is the scope.
func (f scopeFlag) applyChange(ctx context.Context, s *session, sentence string, apply scopedChange) error {
	if _, broken := config.Load(s.home, s.environ); broken != nil {
		if f.Group != "" {
			return fmt.Errorf("%w; until that is mended, this command works only without --group", broken)
		}
		if err := s.changeAllWithoutSettings(ctx, apply); err != nil {
			return errors.Join(broken, err)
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

// changeAllWithoutSettings exists because a bot runs on with its last good settings, so a typo in them must
// not disable the kill switch.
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

// historyFlag is for a command that needs exactly one group, listed or imported.
type historyFlag struct {
	Group string `help:"The group's name or id (default: the only group)."`
}

func (f historyFlag) open(ctx context.Context, s *session) (*daemon.Core, control.StoredGroup, error) {
	core, err := s.openHistory(ctx)
	if err != nil {
		return nil, control.StoredGroup{}, err
	}
	history, err := control.FindStoredGroup(ctx, core.DB.Reader, core.Settings.Current(), f.Group)
	return core, history, err
}
