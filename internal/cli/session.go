package cli

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"regexp"
	"strings"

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

// claim takes the data folder, for a command that connects.
func (s *session) claim(ctx context.Context) (*daemon.Bot, error) {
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

// change applies a change to the flag's scope and prints a sentence, whose %s is the scope.
func (f scopeFlag) change(ctx context.Context, s *session, sentence string, apply func(*store.Tx, control.Scope) error) error {
	core, scope, err := f.open(ctx, s)
	var db *store.DB
	switch {
	case err == nil:
		db = core.DB
	case f.Group != "" || !s.surelyLocal():
		return err
	default:
		// A bot runs on with its last good settings, so a typo in them must not disable the kill switch.
		if db, err = store.Open(ctx, s.home.Database()); err != nil {
			return err
		}
		defer db.Close()
	}
	if err := db.Write(ctx, func(tx *store.Tx) error { return apply(tx, scope) }); err != nil {
		return err
	}
	where := "every group"
	if scope != nil {
		where = oneLine(scope.Name)
	}
	s.printf(sentence+"\n", where)
	return nil
}

// historyFlag is for a command that needs exactly one group, listed or imported.
type historyFlag struct {
	Group string `help:"The group's name or id (default: the only group)."`
}

func (f historyFlag) open(ctx context.Context, s *session) (*daemon.Core, control.History, error) {
	core, err := s.openHistory(ctx)
	if err != nil {
		return nil, control.History{}, err
	}
	history, err := control.FindHistory(ctx, core.DB.Reader, core.Settings.Current(), f.Group)
	return core, history, err
}

// surelyLocal reports whether settings that can't be read could only mean the files in the data folder.
func (s *session) surelyLocal() bool {
	text, _ := os.ReadFile(s.home.Settings()) // A file that can't be read names no server.
	return !namesServer.MatchString(string(text) + "\n" + strings.Join(s.environ, "\n"))
}

var namesServer = regexp.MustCompile(`(?m)^[^#\n]*(database|BECKON_DATABASE).*postgres`)
