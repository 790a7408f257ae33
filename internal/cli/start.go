package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"beckon/internal/chat"
	"beckon/internal/daemon"
	"beckon/internal/setup"
)

// nodeStopLimit is less than the time after which service managers kill a process.
const nodeStopLimit = 18 * time.Second

type startCommand struct {
	Role []string `default:"link,work,web" enum:"link,work,web" help:"With PostgreSQL, what this node does: any of ${enum}."`

	Unattended bool `help:"For a container: wait for the set-up in a browser, and don't exit when the link is lost."`
}

func (c startCommand) roles() daemon.Roles {
	return daemon.Roles{
		Link: slices.Contains(c.Role, "link"),
		Work: slices.Contains(c.Role, "work"),
		Web:  slices.Contains(c.Role, "web"),
	}
}

func (c startCommand) Run(ctx context.Context, s *session, line *kong.Context) error {
	roles := c.roles()
	hasAllRoles := roles.Link && roles.Work && roles.Web
	if c.Unattended {
		if !hasAllRoles {
			return errors.New("--unattended needs every role; leave out either --role or --unattended")
		}
		return s.startUnattended(ctx, line)
	}
	if s.isInteractive() && !s.hasSettingsFile() {
		inBrowser, err := s.offerBrowser(ctx)
		if err != nil {
			return err
		}
		if inBrowser {
			return s.succeedIfLinkLost(s.setUpInBrowser(ctx, line))
		}
		if err := s.setUpPurpose(ctx); err != nil {
			return err
		}
	}
	core, err := s.open(ctx)
	if err != nil {
		return err
	}
	switch {
	case core.Clustered():
		s.exitIfStopHangs(ctx, line.Exit)
		err = s.startNode(ctx, roles)
	case hasAllRoles:
		err = s.startAlone(ctx)
	default:
		return errors.New("--role divides the work among nodes, which needs PostgreSQL; " +
			"set database, or leave --role out")
	}
	return s.succeedIfLinkLost(err)
}

// succeedIfLinkLost prints the cause of a lost link, and makes the process exit with success. A supervisor would
// restart a process that fails, and that can't help.
func (s *session) succeedIfLinkLost(err error) error {
	if lost, ok := errors.AsType[*chat.LinkLostError](err); ok {
		fmt.Fprintf(s.errOut, "beckon: %s\n", lost)
		return nil
	}
	return err
}

// startAlone runs the whole bot in this process. On a terminal, it first walks through any missing set-up.
func (s *session) startAlone(ctx context.Context) error {
	bot, err := s.claimLink(ctx)
	if err != nil {
		return err
	}
	if s.isInteractive() {
		if err := s.setUp(ctx, bot); err != nil {
			return err
		}
	}
	if err := bot.RequireLink(ctx); err != nil {
		return err
	}
	s.logLevel.Set(slog.LevelInfo)
	if setup.ModelPending.IsSet(s.home) {
		bot.Log.Warn("the set-up stopped before its model step, so the model in the settings is untried",
			"remedy", `stop the bot, and run "beckon setup"`)
	}
	return bot.Run(ctx)
}

// startNode runs this process as one of the nodes on a PostgreSQL database.
func (s *session) startNode(ctx context.Context, roles daemon.Roles) error {
	if s.isInteractive() && roles.Link {
		if err := s.setUpNode(ctx); err != nil {
			return err
		}
	}
	s.logLevel.Set(slog.LevelInfo)
	return s.core.RunNode(ctx, roles)
}

// setUpNode walks through any missing set-up, unless another node has the link already.
func (s *session) setUpNode(ctx context.Context) error {
	bot, err := s.core.Claim(ctx)
	if errors.Is(err, daemon.ErrRunning) {
		return nil
	}
	if err != nil {
		return err
	}
	err = s.setUp(ctx, bot)
	return errors.Join(err, bot.Release())
}

// exitIfStopHangs ends the process if it still runs some time after ctx has ended. Each step of stopping may wait
// for a database that has gone silent, and a node loses nothing by ending at any moment.
func (s *session) exitIfStopHangs(ctx context.Context, exit func(status int)) {
	context.AfterFunc(ctx, func() {
		time.AfterFunc(nodeStopLimit, func() {
			fmt.Fprintln(s.errOut, "beckon: stopping without waiting any longer for the database")
			exit(0)
		})
	})
}
