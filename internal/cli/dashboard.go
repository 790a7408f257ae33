package cli

import (
	"context"
	"errors"
	"fmt"
	"net"
	"path/filepath"
	"strings"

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
	switch {
	case err != nil:
		return err
	case c.URL:
		return s.printDashboardLink(core, address)
	case address != "":
		fmt.Fprintln(s.errOut, "The dashboard is already being served.")
		return s.printDashboardLink(core, address)
	}
	listener, err := core.ListenForDashboard(ctx)
	if err != nil {
		return err
	}
	// Output that isn't a terminal's may be a service's log, which is no place for the token.
	if !s.isInteractive() {
		s.printf("Serving the dashboard at %s. \"beckon dashboard --url\" prints a link that signs in.\n", listener.Addr())
	} else if err := s.printDashboardLink(core, listener.Addr().String()); err != nil {
		return errors.Join(err, listener.Close())
	}
	return core.Dashboard().Serve(ctx, listener)
}

func (c dashboardCommand) save(ctx context.Context, s *session, core *daemon.Core) error {
	path, err := filepath.Abs(c.Out)
	if err != nil {
		return err
	}
	if strings.HasPrefix(path, string(s.home)+string(filepath.Separator)) {
		return errors.New("a page inside the data folder would keep what is later erased; put it elsewhere")
	}
	if err := core.Dashboard().Save(ctx, path); err != nil {
		return err
	}
	s.printf("The page is in %s. It holds members' names and messages.\n", path)
	return nil
}

// printDashboardLink takes an empty address for a dashboard that isn't being served.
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
