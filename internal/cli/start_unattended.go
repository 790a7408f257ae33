package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"

	"github.com/alecthomas/kong"

	"beckon/internal/chat"
	"beckon/internal/daemon"
	"beckon/internal/setup"
)

// startUnattended runs the bot under a supervisor that restarts it after every exit, as Docker does. So it doesn't
// exit when it needs its owner. Its output is a log, and therefore never holds a link that signs in.
func (s *session) startUnattended(ctx context.Context, line *kong.Context) error {
	core, err := s.open(ctx)
	if err != nil {
		return err
	}
	if core.Clustered() {
		s.exitIfStopHangs(ctx, line.Exit)
	}
	s.logLevel.Set(slog.LevelInfo)
	for {
		err := s.runUntilLinkIsLost(ctx, core)
		lost, isLost := errors.AsType[*chat.LinkLostError](err)
		if !isLost {
			return err
		}
		fmt.Fprintf(s.errOut, "beckon: %s\n", lost)
		// After a logout the set-up can link again. With keys that are kept, as after a ban, or that could not be
		// erased, the next round would connect at once and fail in the same way.
		hasKeys := lost.State != chat.LinkLoggedOut || (s.bot != nil && s.bot.Link.Linked())
		if err := s.releaseLink(); err != nil {
			return err
		}
		if hasKeys {
			return serveStoppedBot(ctx, core)
		}
	}
}

// runUntilLinkIsLost serves the pages, waits for any required step that is missing, and then runs the bot.
func (s *session) runUntilLinkIsLost(ctx context.Context, core *daemon.Core) error {
	bot, err := s.claimLink(ctx)
	if errors.Is(err, daemon.ErrRunning) && core.Clustered() {
		return core.RunNode(ctx, daemon.Roles{Link: true, Work: true, Web: true})
	}
	if err != nil {
		return err
	}
	listener, err := core.ListenForDashboard(ctx)
	if err != nil {
		return err
	}
	pages := core.Dashboard()
	pages.Pairer = setup.NewPairer(bot.Link)
	stopServing := serveInBackground(ctx, pages, listener)
	defer stopServing()
	core.Log.Info("listening", "for", "dashboard", "address", listener.Addr())

	err = awaitMissingSteps(ctx, bot, pages.Pairer)
	if ctx.Err() != nil {
		return nil
	}
	if err != nil {
		return err
	}
	return s.runAfterSetup(ctx, bot)
}

// awaitMissingSteps returns at once if no required step is missing. AwaitSetup would also wait for WhatsApp to be
// reachable, and a bot that is set up has work to do while it is not.
func awaitMissingSteps(ctx context.Context, bot *daemon.Bot, pairer *setup.Pairer) error {
	settings := bot.Settings.Current()
	progress, err := setup.ReadProgress(ctx, bot.Home, settings, bot.DB.Reader)
	if err != nil {
		return err
	}
	lacksKeys := settings.WhatsApp.Enabled && !bot.Link.Linked()
	if progress.IsReady() && !lacksKeys {
		return nil
	}
	endSetup, err := bot.BeginSetup(ctx)
	if err != nil {
		return err
	}
	defer endSetup()
	bot.Log.Warn("waiting for the set-up, and answering nobody",
		"remedy", `run "beckon setup" beside this process, as in: docker compose exec beckon beckon setup`)
	return bot.AwaitSetup(ctx, pairer)
}

// serveStoppedBot serves only the dashboard, which says why the bot has stopped, until ctx ends.
func serveStoppedBot(ctx context.Context, core *daemon.Core) error {
	listener, err := core.ListenForDashboard(ctx)
	if err != nil {
		return err
	}
	core.Log.Warn("the bot has stopped, and only the dashboard is served",
		"remedy", "once the cause is gone, restart this process, as in: docker compose restart")
	return core.Dashboard().Serve(ctx, listener)
}
