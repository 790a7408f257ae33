package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"beckon/internal/daemon"
	"beckon/internal/service"
)

type serviceCommand struct {
	Install   serviceInstallCommand   `cmd:"" help:"Run the bot in the background from now on, or restart it there."`
	Uninstall serviceUninstallCommand `cmd:"" help:"Stop and remove the service. The data folder is kept."`
	Status    serviceStatusCommand    `cmd:"" help:"Show how the service stands."`
}

type serviceInstallCommand struct{}

func (serviceInstallCommand) Run(ctx context.Context, s *session) error {
	program, err := service.Program()
	if err != nil {
		return err
	}
	background, err := service.For(s.home, s.environ)
	if err != nil {
		return err
	}
	if err := s.requireStartable(ctx, background); err != nil {
		return err
	}
	report, err := background.Preflight(ctx, program)
	if err != nil {
		return err
	}
	if err := s.printFindings(report.Findings); err != nil {
		return err
	}
	if !report.OK {
		return errors.New("that is how the service would stand, without this shell's keys and tokens, " +
			"so nothing was installed")
	}
	if err := background.Install(ctx, program); err != nil {
		return err
	}
	s.printf("\n")
	return serviceStatusCommand{}.Run(ctx, s)
}

// requireStartable refuses a service that would end at once: one with no link, or whose folder is taken.
func (s *session) requireStartable(ctx context.Context, background *service.Service) error {
	core, err := s.open(ctx)
	if err != nil {
		return err
	}
	bot, err := core.Claim(ctx)
	if errors.Is(err, daemon.ErrRunning) {
		status, err := background.Status(ctx)
		if err != nil {
			return err
		}
		if status.State == service.Running {
			// The service itself has the folder, and installing it again restarts it.
			return nil
		}
	}
	if err != nil {
		return err
	}
	err = bot.RequireLink(ctx)
	return errors.Join(err, bot.Release())
}

type serviceUninstallCommand struct{}

func (serviceUninstallCommand) Run(ctx context.Context, s *session) error {
	background, err := service.For(s.home, s.environ)
	if err != nil {
		return err
	}
	found, err := background.Uninstall(ctx)
	if err != nil {
		return err
	}
	if found {
		s.printf("The service is stopped and removed. The data folder and the link are kept.\n")
	} else {
		s.printf("No service is installed for %s.\n", s.home)
	}
	return nil
}

type serviceStatusCommand struct{ jsonFlag }

func (c serviceStatusCommand) Run(ctx context.Context, s *session) error {
	background, err := service.For(s.home, s.environ)
	if err != nil {
		return err
	}
	status, err := background.Status(ctx)
	if err != nil {
		return err
	}
	if c.JSON {
		return printJSON(s.out, status)
	}
	if !status.Installed {
		s.printf("No service is installed for %s; \"beckon service install\" adds one.\n", s.home)
		return nil
	}
	return s.printTable([][]string{
		{"Service", fmt.Sprintf("%s, under %s", status.Name, status.Manager)},
		{"State", describeProcess(status.Process)},
		{"Logout", cmp.Or(status.LogoutCaveat, "It keeps running when you log out, and starts with the machine.")},
		{"File", status.File},
		{"Log", status.Log},
	})
}

func describeProcess(process service.Process) string {
	switch process.State {
	case service.Running:
		return fmt.Sprintf("running as process %d", process.PID)
	case service.Restarting:
		return `about to start; if it stays so, the log or "beckon doctor" says why it fails`
	default:
		return `stopped; "beckon status" says why, and "beckon service install" starts it again`
	}
}
