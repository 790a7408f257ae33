package service

import (
	"context"
	"fmt"
	"html"
	"path/filepath"
	"strings"
	"time"
)

const (
	// unloadTimeout outlasts the 20 seconds after which launchd kills a job that won't end.
	unloadTimeout  = 30 * time.Second
	unloadInterval = 200 * time.Millisecond
)

// plistFormat is the agent's definition. Its Umask of 63 is 077 in decimal.
const plistFormat = `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
	<key>Label</key>%s
	<key>ProgramArguments</key>
	<array>
%s	</array>
	<key>EnvironmentVariables</key>
	<dict>
%s	</dict>
	<key>WorkingDirectory</key>%s
	<key>RunAtLoad</key><true/>
	<key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
	<key>ThrottleInterval</key><integer>%d</integer>
	<key>Umask</key><integer>63</integer>
	<key>StandardOutPath</key>%s
	<key>StandardErrorPath</key>%[6]s
</dict>
</plist>
`

type launchd struct {
	label, userHome string
	uid             int
}

func (launchd) name() string { return "launchd" }

func (m launchd) file() string {
	return filepath.Join(m.userHome, "Library", "LaunchAgents", m.label+".plist")
}

func (m launchd) domain() string { return fmt.Sprintf("gui/%d", m.uid) }
func (m launchd) target() string { return m.domain() + "/" + m.label }

func (launchd) render(j job) string {
	var arguments, environment strings.Builder
	for _, argument := range j.arguments() {
		fmt.Fprintf(&arguments, "\t\t%s\n", plistString(argument))
	}
	for _, entry := range j.environment {
		name, value, _ := strings.Cut(entry, "=")
		fmt.Fprintf(&environment, "\t\t<key>%s</key>%s\n", name, plistString(value))
	}
	return fmt.Sprintf(plistFormat, plistString(j.name), &arguments, &environment,
		plistString(j.directory), restartSeconds, plistString(j.logPath))
}

func plistString(text string) string { return "<string>" + html.EscapeString(text) + "</string>" }

func (m launchd) start(ctx context.Context) error {
	if err := m.stop(ctx); err != nil {
		return err
	}
	// A job that was once disabled can't be loaded until it is enabled.
	for _, args := range [][]string{{"enable", m.target()}, {"bootstrap", m.domain(), m.file()}} {
		if _, err := run(ctx, "launchctl", args...); err != nil {
			return fmt.Errorf("%w; an agent needs this user to be logged in at the Mac's screen, not only by SSH", err)
		}
	}
	return nil
}

// stop unloads the job and waits until it is gone. bootout returns before that, and a bootstrap in between fails.
func (m launchd) stop(ctx context.Context) error {
	if _, loaded := m.describe(ctx); !loaded {
		return ctx.Err()
	}
	// bootout may report an error for a job that is already ending.
	_, _ = run(ctx, "launchctl", "bootout", m.target())
	deadline := time.After(unloadTimeout)
	for {
		if _, loaded := m.describe(ctx); !loaded {
			return ctx.Err()
		}
		select {
		case <-deadline:
			return fmt.Errorf(`launchd has not let the service go; see what "launchctl bootout %s" says`, m.target())
		case <-time.After(unloadInterval):
		}
	}
}

// describe returns launchd's report on the job. launchctl fails if the job is not loaded.
func (m launchd) describe(ctx context.Context) (report string, loaded bool) {
	report, err := run(ctx, "launchctl", "print", m.target())
	return report, err == nil
}

func (m launchd) inspect(ctx context.Context) (Process, error) {
	report, _ := m.describe(ctx)
	switch field(report, "state") {
	case "running", "xpcproxy":
		return Process{State: Running, PID: numberField(report, "pid")}, nil
	case "spawn scheduled":
		return Process{State: Restarting}, nil
	default:
		return Process{State: Stopped}, ctx.Err()
	}
}

// outliveLogout does nothing. Only a launchd daemon outlives a logout, and a daemon needs root and has no keychain.
func (launchd) outliveLogout(context.Context) {}

func (launchd) logoutCaveat(context.Context) string {
	return "launchd runs it only while you are logged in and the Mac is awake. Lock the screen instead of logging out."
}
