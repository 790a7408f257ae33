package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"sync"

	"github.com/alecthomas/kong"

	"beckon/internal/daemon"
	"beckon/internal/setup"
	"beckon/internal/web"
)

type setupCommand struct{}

func (setupCommand) Run(ctx context.Context, s *session, line *kong.Context) error {
	return s.succeedIfLinkLost(s.setUpInBrowser(ctx, line))
}

// setUpInBrowser prints the link to the set-up. Unless a bot is running already, it serves the pages, waits for the
// required steps, and then runs the bot.
func (s *session) setUpInBrowser(ctx context.Context, line *kong.Context) error {
	core, err := s.open(ctx)
	if err != nil {
		return err
	}
	bot, err := s.claimLink(ctx)
	if errors.Is(err, daemon.ErrRunning) {
		return s.setUpBesideBot(ctx, core)
	}
	if err != nil {
		return err
	}
	if core.Clustered() {
		s.exitIfStopHangs(ctx, line.Exit)
	}
	listener, err := listenForSetup(ctx, core)
	if err != nil {
		return err
	}
	endSetup, err := bot.BeginSetup(ctx)
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	defer endSetup()
	pages := core.Dashboard()
	pages.Pairer = setup.NewPairer(bot.Link)
	stopServing := serveInBackground(ctx, pages, listener)
	defer stopServing()
	const advice = `Leave this running. Ctrl-C stops it, and "beckon setup" goes on from the same step.`
	if err := s.printSetupLink(listener.Addr().String(), advice); err != nil {
		return err
	}

	err = bot.AwaitSetup(ctx, pages.Pairer)
	if ctx.Err() != nil {
		s.printf("\nThe set-up is stopped, and what you did is saved. \"beckon setup\" goes on from there.\n")
		return nil
	}
	if err != nil {
		return err
	}
	endSetup()
	s.printf("The required steps are done, and the bot is running. " +
		"Next time, run \"beckon start\", or keep it running with \"beckon service install\".\n")
	return s.runAfterSetup(ctx, bot)
}

// serveInBackground serves until ctx ends or stop is called, which waits for the server.
func serveInBackground(ctx context.Context, pages *web.Server, listener net.Listener) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var serving sync.WaitGroup
	serving.Go(func() {
		if err := pages.Serve(ctx, listener); err != nil {
			pages.Log.Error("stopped serving", "server", "dashboard", "error", err)
		}
	})
	return func() {
		cancel()
		serving.Wait()
	}
}

// runAfterSetup goes on as "beckon start" does, except that the dashboard is being served already.
func (s *session) runAfterSetup(ctx context.Context, bot *daemon.Bot) error {
	s.logLevel.Set(slog.LevelInfo)
	if !bot.Clustered() {
		return bot.RunWithoutDashboard(ctx)
	}
	// A node takes the link's lock by itself, whenever it is free.
	if err := s.releaseLink(); err != nil {
		return err
	}
	return s.core.RunNode(ctx, daemon.Roles{Link: true, Work: true})
}

// setUpBesideBot prints a link to the running bot's pages. If it serves none here, this process serves them.
func (s *session) setUpBesideBot(ctx context.Context, core *daemon.Core) error {
	address, err := core.DashboardAddress()
	if err != nil {
		return err
	}
	if address != "" {
		return s.printSetupLink(address, "The Beckon that is running already serves it.")
	}
	listener, err := listenForSetup(ctx, core)
	if err != nil {
		return err
	}
	err = s.printSetupLink(listener.Addr().String(),
		"The running bot serves no dashboard here, so leave this running until you are done.")
	if err != nil {
		return errors.Join(err, listener.Close())
	}
	return core.Dashboard().Serve(ctx, listener)
}

// listenForSetup takes the dashboard's port, whether or not dashboard.enabled is set.
func listenForSetup(ctx context.Context, core *daemon.Core) (net.Listener, error) {
	address, err := core.DashboardAddress()
	if err != nil {
		return nil, err
	}
	if address != "" {
		return nil, fmt.Errorf(`another Beckon, such as "beckon dashboard", serves %s and can't link a number; `+
			`stop it, and run "beckon setup" again`, address)
	}
	listener, err := core.ListenForDashboard(ctx)
	_, isPortRefused := errors.AsType[*net.OpError](err)
	if isPortRefused {
		return nil, fmt.Errorf("%w, as in: BECKON_DASHBOARD_LISTEN=127.0.0.1:8200 beckon setup", err)
	}
	return listener, err
}

func (s *session) printSetupLink(address, advice string) error {
	link, err := web.SetupLink(s.home, address)
	if err != nil {
		return err
	}
	s.printf("Open this link in a browser. It works once, and \"beckon setup\" prints another.\n\n  %s\n\n%s\n",
		link, advice)
	return nil
}
