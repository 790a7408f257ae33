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

// launcher starts locked-down processes. Complete can return its errors as they are.
type launcher struct {
	settings config.Model
	host     environment
	tempDir  string
	log      *slog.Logger
	// versionChecked is set once the program's version has been accepted. A failure isn't remembered, so that
	// installing claude needs no restart.
	versionChecked atomic.Bool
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

// launchWithEffort is launch with a given effort. An empty one leaves the choice to the program.
func (l *launcher) launchWithEffort(ctx context.Context, setup model.Setup, effort string) (*process, error) {
	if err := ctx.Err(); err != nil {
		return nil, explainTimeout(err)
	}
	if !l.versionChecked.Load() {
		if err := l.checkProgramVersion(ctx); err != nil {
			return nil, err
		}
		l.versionChecked.Store(true)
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

// checkProgramVersion runs "claude --version" before any prompt is sent. The version in the init event comes
// too late: by then an old program would have read the files that the prompt mentions.
func (l *launcher) checkProgramVersion(ctx context.Context) error {
	p, err := l.spawn("", func(*folder) []string { return []string{"--version"} })
	if err != nil {
		return err
	}
	defer p.kill()
	stopWatching := context.AfterFunc(ctx, p.interruptReads)
	defer stopWatching()
	output, _ := io.ReadAll(io.LimitReader(p.stdout, 256)) // After a failed read, one of the checks below fails.
	if err := ctx.Err(); err != nil {
		return explainTimeout(err)
	}
	if len(output) == 0 {
		return fault(model.FaultSetup, `claude does not run. See what "%s --version" says, or %s.`,
			l.settings.Command, installTested)
	}
	return checkVersion(string(output))
}

// spawn starts the program in a new folder that holds the system prompt. args is a function because the
// arguments name a file in that folder.
func (l *launcher) spawn(system string, args func(*folder) []string) (*process, error) {
	path, err := l.host.lookPath(l.settings.Command)
	if err != nil {
		failure := fault(model.FaultSetup, "the program %q was not found or is not executable. "+
			"Set model.command to its full path, or %s.", l.settings.Command, installTested)
		failure.ProgramIsMissing = true
		return nil, failure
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
