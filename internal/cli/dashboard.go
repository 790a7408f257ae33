package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"path/filepath"

	"beckon/internal/daemon"
	"beckon/internal/web"
)

const unservedDashboard = `nothing serves the dashboard now; run "beckon start" or "beckon dashboard"`

type dashboardCommand struct {
	Out string `help:"Write it as one self-contained page, without controls." placeholder:"FILE" xor:"form"`
	URL bool   `name:"url" help:"Print a link that signs in." xor:"form"`
}

func (c dashboardCommand) Run(ctx context.Context, s *session) error {
	core, err := s.open(ctx)
	if err != nil {
		return err
	}
	if c.Out != "" {
		return c.save(ctx, s, core)
	}
	address, err := core.DashboardAddress()
	if err != nil {
		return err
	}
	if c.URL {
		return s.printDashboardLink(core, address)
	}
	if address != "" {
		fmt.Fprintln(s.errOut, "The dashboard is already being served.")
		return s.printDashboardLink(core, address)
	}
	return s.serveDashboard(ctx, core)
}

// serveDashboard says where the dashboard is, and serves it until ctx ends.
func (s *session) serveDashboard(ctx context.Context, core *daemon.Core) error {
	listener, err := core.ListenForDashboard(ctx)
	if err != nil {
		return err
	}
	address := listener.Addr().String()
	if s.isInteractive() {
		if err := s.printDashboardLink(core, address); err != nil {
			return errors.Join(err, listener.Close())
		}
	} else {
		// The output may be going to a service's log, which must not hold the link's token.
		s.printf("Serving the dashboard at %s. \"beckon dashboard --url\" prints a link that signs in.\n", address)
	}
	return core.Dashboard().Serve(ctx, listener)
}

// save writes the dashboard to one file, for --out.
func (c dashboardCommand) save(ctx context.Context, s *session, core *daemon.Core) error {
	path, err := filepath.Abs(c.Out)
	if err != nil {
		return err
	}
	if s.isInDataFolder(path) {
		return errors.New("a page inside the data folder would keep what is later erased; put it elsewhere")
	}
	if err := core.Dashboard().Save(ctx, path); err != nil {
		return err
	}
	s.printf("The page is in %s. It holds members' names and messages.\n", path)
	return nil
}

// printDashboardLink prints a link that signs in. An empty address means that nothing serves the dashboard
// now, so the link is to the address in the settings.
func (s *session) printDashboardLink(core *daemon.Core, address string) error {
	if address == "" {
		address = core.Settings.Current().Dashboard.Listen
		if err := checkAddressIsFree(address); err != nil {
			return err
		}
		fmt.Fprintln(s.errOut, "beckon: "+unservedDashboard)
	}
	link, err := web.Link(s.home, address)
	if err != nil {
		return err
	}
	s.printf("%s\n", link)
	return nil
}

// checkAddressIsFree makes sure that the dashboard could be served at an address. If another program
// has the port, opening a link to it would hand that program the token.
func checkAddressIsFree(address string) error {
	_, port, err := net.SplitHostPort(address)
	if err != nil {
		return err
	}
	if port == "0" {
		return errors.New(unservedDashboard)
	}
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return fmt.Errorf("nothing serves the dashboard now: %w; free the port, or change dashboard.listen", err)
	}
	return listener.Close()
}
