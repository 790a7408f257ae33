package cli

import (
	"context"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"beckon/internal/backup"
	"beckon/internal/config"
	"beckon/internal/daemon"
	"beckon/internal/setup"
)

// session is what one command runs with, and what it has opened so far.
type session struct {
	home            config.Home
	environ         []string
	in, out, errOut *os.File
	// needs are the settings in which a mistake stops the command.
	needs config.Needs

	// logLevel keeps the log quiet until the bot runs.
	logLevel slog.LevelVar
	core     *daemon.Core
	bot      *daemon.Bot
	// leaveFolder lets a restore begin. It may be called twice.
	leaveFolder func()
}

// open reads the settings and opens the database, the first time that it is called.
func (s *session) open(ctx context.Context) (*daemon.Core, error) {
	if s.core != nil {
		return s.core, nil
	}
	s.logLevel.Set(slog.LevelError)
	log := slog.New(slog.NewTextHandler(s.errOut, &slog.HandlerOptions{Level: &s.logLevel}))
	core, err := daemon.Open(ctx, s.needs, s.home, s.environ, log)
	if err != nil {
		return nil, err
	}
	s.warnOfIgnored(core.Settings)
	s.core = core
	return core, nil
}

// openHistory is open for a command that reads messages. If no bot is running to erase the messages that
// have expired, it erases them first.
func (s *session) openHistory(ctx context.Context) (*daemon.Core, error) {
	core, err := s.open(ctx)
	if err != nil {
		return nil, err
	}
	return core, finishErasing(ctx, core)
}

// finishErasing erases what is due, down to the bytes on disk, unless a bot is running to do that.
func finishErasing(ctx context.Context, core *daemon.Core) error {
	running, err := core.Running()
	if err != nil {
		return err
	}
	if running {
		return nil
	}
	_ = backup.SweepLeftovers(core.Home) // A leftover that can't be removed is no reason to erase nothing.
	return core.Janitor().Finish(ctx)
}

// claimLink takes the right to the link until the session is closed, for a command that connects to WhatsApp.
func (s *session) claimLink(ctx context.Context) (*daemon.Bot, error) {
	core, err := s.open(ctx)
	if err != nil {
		return nil, err
	}
	s.bot, err = core.Claim(ctx)
	return s.bot, err
}

// releaseLink gives back the right to the link, if this session has it.
func (s *session) releaseLink() error {
	if s.bot == nil {
		return nil
	}
	bot := s.bot
	s.bot = nil
	return bot.Release()
}

func (s *session) close() error {
	err := s.releaseLink()
	if s.core != nil {
		err = errors.Join(err, s.core.Close())
	}
	return err
}

func (s *session) hasSettingsFile() bool { return setup.HasSettingsFile(s.home) }

// hasVariable reports whether an environment variable is set, even to an empty value.
func (s *session) hasVariable(name string) bool {
	return slices.ContainsFunc(s.environ, func(pair string) bool { return strings.HasPrefix(pair, name+"=") })
}

// isInDataFolder reports whether an absolute path is inside the data folder.
func (s *session) isInDataFolder(path string) bool {
	return strings.HasPrefix(path, string(s.home)+string(filepath.Separator))
}
