package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"syscall"
	"time"

	"github.com/alecthomas/kong"
	"golang.org/x/term"

	"beckon/internal/config"
	"beckon/internal/phone"
)

const (
	lockRetry = 100 * time.Millisecond
	// exitBusy is EX_TEMPFAIL, by which a script tells a busy screen from its command's failure.
	exitBusy = 75
	// exitSignalled and a signal's number are the status that shells give.
	exitSignalled = 128
)

type lockCommand struct {
	Wait    time.Duration `default:"5m" help:"How long to wait for another holder before exiting with 75."`
	Command []string      `arg:"" help:"The program and its arguments, after \"--\"."`
}

func (c lockCommand) Run(ctx context.Context, s *session, line *kong.Context) error {
	settings, err := config.Load(s.home, s.environ)
	if err != nil {
		return err
	}
	status, err := c.runUnderLock(ctx, s, settings.Phone.ScreenLock)
	if errors.Is(err, phone.ErrScreenBusy) {
		fmt.Fprintf(s.errOut, "beckon: %s; try later, or with a longer --wait\n", printable(err.Error()))
		status, err = exitBusy, nil
	}
	if status != 0 {
		line.Exit(status)
	}
	return err
}

func (c lockCommand) runUnderLock(ctx context.Context, s *session, path string) (status int, err error) {
	release, err := c.awaitScreenLock(ctx, path)
	if err != nil {
		return 0, err
	}
	defer release()

	relayed := []os.Signal{syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGUSR1, syscall.SIGUSR2}
	signals := make(chan os.Signal, len(relayed))
	for _, each := range relayed {
		// What nohup has set to be ignored stays so for the child.
		if !signal.Ignored(each) {
			signal.Notify(signals, each)
		}
	}
	defer signal.Stop(signals)
	if err := ctx.Err(); err != nil {
		return 0, err
	}

	child := exec.Command(c.Command[0], c.Command[1:]...)
	child.Env, child.Stdin, child.Stdout, child.Stderr = s.environ, s.in, s.out, s.errOut
	if err := child.Start(); err != nil {
		return 0, err
	}
	ended := make(chan error, 1)
	go func() { ended <- child.Wait() }()
	for {
		select {
		case received := <-signals:
			// A terminal sends these to the child too, and a second one would cut its clean-up short.
			if typed := received == syscall.SIGINT || received == syscall.SIGQUIT; !typed || !term.IsTerminal(int(s.in.Fd())) {
				_ = child.Process.Signal(received) // It fails only if the child has ended.
			}
		case err := <-ended:
			return exitStatus(err)
		}
	}
}

func (c lockCommand) awaitScreenLock(ctx context.Context, path string) (release func(), err error) {
	deadline := time.Now().Add(c.Wait)
	for {
		release, err := phone.LockScreen(path, filepath.Base(c.Command[0]))
		if !errors.Is(err, phone.ErrScreenBusy) || !time.Now().Before(deadline) {
			return release, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(lockRetry):
		}
	}
}

func exitStatus(waited error) (int, error) {
	exit, ok := errors.AsType[*exec.ExitError](waited)
	if !ok {
		return 0, waited
	}
	if status, ok := exit.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return exitSignalled + int(status.Signal()), nil
	}
	return exit.ExitCode(), nil
}
