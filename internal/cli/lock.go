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
	// exitSignalled is added to the number of the signal that killed a program, as shells do.
	exitSignalled = 128
)

type lockCommand struct {
	Wait    time.Duration `default:"5m" help:"How long to wait for another holder before exiting with 75."`
	Command []string      `arg:"" help:"The program and its arguments, after \"--\"."`
}

func (c lockCommand) Run(ctx context.Context, s *session, line *kong.Context) error {
	settings, err := config.NewLiveFor(s.needs, s.home, s.environ, nil)
	if err != nil {
		return err
	}
	s.warnOfIgnored(settings)
	status, err := c.runUnderLock(ctx, s, settings.Current().Phone.ScreenLock)
	if errors.Is(err, phone.ErrScreenBusy) {
		fmt.Fprintf(s.errOut, "beckon: %s; try later, or with a longer --wait\n", printable(err.Error()))
		line.Exit(exitBusy)
		return nil
	}
	if err != nil {
		return err
	}
	if status != 0 {
		line.Exit(status)
	}
	return nil
}

// runUnderLock runs the program while holding the screen lock at path, and returns the program's exit status.
func (c lockCommand) runUnderLock(ctx context.Context, s *session, path string) (status int, err error) {
	release, err := c.awaitScreenLock(ctx, path)
	if err != nil {
		return 0, err
	}
	defer release()

	signals := catchSignals()
	defer signal.Stop(signals)
	if err := ctx.Err(); err != nil {
		return 0, err
	}

	child := exec.Command(c.Command[0], c.Command[1:]...)
	child.Env = s.environ
	child.Stdin = s.in
	child.Stdout = s.out
	child.Stderr = s.errOut
	if err := child.Start(); err != nil {
		return 0, err
	}
	ended := make(chan error, 1)
	go func() { ended <- child.Wait() }()
	for {
		select {
		case received := <-signals:
			// A terminal sends these to the child too, and a second one would cut its clean-up short.
			isKeyboardSignal := received == syscall.SIGINT || received == syscall.SIGQUIT
			if isKeyboardSignal && term.IsTerminal(int(s.in.Fd())) {
				continue
			}
			_ = child.Process.Signal(received) // It fails only if the child has ended.
		case err := <-ended:
			return exitStatus(err)
		}
	}
}

// catchSignals starts to catch the signals that are to be passed on to the child.
func catchSignals() chan os.Signal {
	relayed := []os.Signal{
		syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGTERM, syscall.SIGUSR1, syscall.SIGUSR2,
	}
	signals := make(chan os.Signal, len(relayed))
	for _, each := range relayed {
		// A signal that nohup has set to be ignored must stay ignored for the child.
		if !signal.Ignored(each) {
			signal.Notify(signals, each)
		}
	}
	return signals
}

// awaitScreenLock takes the screen lock, and waits up to --wait for another holder to release it.
func (c lockCommand) awaitScreenLock(ctx context.Context, path string) (release func(), err error) {
	deadline := time.Now().Add(c.Wait)
	for {
		release, err := phone.LockScreen(path, filepath.Base(c.Command[0]))
		shouldRetry := errors.Is(err, phone.ErrScreenBusy) && time.Now().Before(deadline)
		if !shouldRetry {
			return release, err
		}
		select {
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-time.After(lockRetry):
		}
	}
}

// exitStatus turns the result of waiting for a program into the status that a shell would give.
func exitStatus(waitErr error) (int, error) {
	exit, ok := errors.AsType[*exec.ExitError](waitErr)
	if !ok {
		return 0, waitErr
	}
	if status, ok := exit.Sys().(syscall.WaitStatus); ok && status.Signaled() {
		return exitSignalled + int(status.Signal()), nil
	}
	return exit.ExitCode(), nil
}
