package claudecli

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"os/exec"
	"sync/atomic"

	"beckon/internal/config"
	"beckon/internal/model"
)

// launcher starts locked-down processes. Its errors are fit to be Complete's.
type launcher struct {
	settings config.Model
	host     environment
	tempDir  string
	log      *slog.Logger
	// vetted stays false after a failure, so that installing claude needs no restart.
	vetted atomic.Bool
	// effortRejected is set once the server has rejected the effort and accepted a call without it.
	effortRejected atomic.Bool
}

// launch returns a process that waits for its prompt.
func (l *launcher) launch(ctx context.Context, setup model.Setup) (*process, error) {
	if l.effortRejected.Load() {
		return l.launchWithEffort(ctx, setup, "")
	}
	return l.launchWithEffort(ctx, setup, l.settings.EffortLevel())
}

// launchWithEffort leaves the effort to the program if it is empty.
func (l *launcher) launchWithEffort(ctx context.Context, setup model.Setup, effort string) (*process, error) {
	if err := ctx.Err(); err != nil {
		return nil, interrupted(err)
	}
	if !l.vetted.Load() {
		if err := l.vet(ctx); err != nil {
			return nil, err
		}
		l.vetted.Store(true)
	}
	p, err := l.spawn(setup.System, func(f *folder) []string {
		args := arguments(l.settings.Name, setup, f.systemFile())
		if effort != "" {
			args = append(args, "--effort="+effort)
		}
		return args
	})
	if err != nil {
		return nil, err
	}
	p.effort = effort
	return p, nil
}

// vet checks the version before any prompt is sent: by the time that a process reports its own, an
// old one would have acted on the prompt's file mentions.
func (l *launcher) vet(ctx context.Context) error {
	p, err := l.spawn("", func(*folder) []string { return []string{"--version"} })
	if err != nil {
		return err
	}
	defer p.destroy()
	defer context.AfterFunc(ctx, p.interruptReads)()
	output, _ := io.ReadAll(io.LimitReader(p.stdout, 256)) // a failed read fails a check below
	if err := ctx.Err(); err != nil {
		return interrupted(err)
	}
	if len(output) == 0 {
		return fault(model.FaultSetup, `claude does not run. See what "%s --version" says, or %s.`,
			l.settings.Command, installTested)
	}
	return checkVersion(string(output))
}

func (l *launcher) spawn(system string, args func(*folder) []string) (*process, error) {
	path, err := l.host.lookPath(l.settings.Command)
	if err != nil {
		return nil, fault(model.FaultSetup, "the program %q was not found or is not executable. "+
			"Set model.command to its full path, or %s.", l.settings.Command, installTested)
	}
	f, err := newFolder(l.tempDir, system)
	if err != nil {
		return nil, fault(model.FaultSetup, "claude got no working folder (%v). Free some space, or set TMPDIR.", err)
	}
	command := exec.Command(path, args(f)...)
	command.Env = l.host.forChild(l.settings, f)
	p, err := start(command, f, l.log)
	if err != nil {
		return nil, fault(model.FaultSetup, "claude could not be started (%v). Check model.command, or %s.",
			errors.Join(err, f.Remove()), installTested)
	}
	return p, nil
}
