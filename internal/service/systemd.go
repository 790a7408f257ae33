package service

import (
	"context"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
)

const unitFormat = `# "beckon service install" writes this file, and replaces any edit.
[Unit]
Description=Beckon (%s)
# Keep trying after any number of crashes.
StartLimitIntervalSec=0

[Service]
Type=exec
ExecStart=%s
WorkingDirectory=~
%sRestart=on-failure
RestartSec=%d
# Only the bot is told to stop; it ends its own children.
KillMode=mixed
UMask=0077
StandardOutput=append:%s
StandardError=inherit

[Install]
WantedBy=default.target
`

type systemd struct {
	unit, userHome string
	uid            int
}

func (systemd) name() string { return "systemd" }

// file ignores XDG_CONFIG_HOME, which a shell often sets and the manager then doesn't know of.
func (m systemd) file() string {
	return filepath.Join(m.userHome, ".config", "systemd", "user", m.unit)
}

func (systemd) render(j job) string {
	words := j.arguments()
	// systemd refuses a program's path with a quote or a backslash, and gives $ there no escape.
	if strings.ContainsAny(j.program, `"'\$`) {
		words = append([]string{"/bin/sh", "-c", `exec "$0" "$@"`}, words...)
	}
	for i, word := range words {
		words[i] = unitWord(strings.ReplaceAll(word, "$", "$$"))
	}
	var environment strings.Builder
	for _, entry := range j.environment {
		environment.WriteString("Environment=" + unitWord(entry) + "\n")
	}
	return fmt.Sprintf(unitFormat, unitText(string(j.home)), strings.Join(words, " "), &environment,
		restartSeconds, unitText(j.logPath))
}

// unitText escapes a value that systemd takes whole.
func unitText(text string) string { return strings.ReplaceAll(text, "%", "%%") }

// unitWord escapes a value in a list that systemd splits.
func unitWord(text string) string {
	return `"` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(unitText(text)) + `"`
}

func (systemd) systemctl(ctx context.Context, args ...string) (string, error) {
	output, err := run(ctx, "systemctl", append([]string{"--user"}, args...)...)
	if err != nil {
		return "", fmt.Errorf("%w; this takes systemd 240 or later and a login of this user's own, not su or sudo; "+
			"without those, see docs/service.md for pm2", err)
	}
	return output, nil
}

func (m systemd) start(ctx context.Context) error {
	// Enabling by path also works for a manager that looks for its units elsewhere.
	for _, args := range [][]string{{"enable", m.file()}, {"daemon-reload"}, {"restart", m.unit}} {
		if _, err := m.systemctl(ctx, args...); err != nil {
			return err
		}
	}
	return nil
}

func (m systemd) stop(ctx context.Context) error {
	_, err := m.systemctl(ctx, "disable", "--now", m.unit)
	return err
}

func (m systemd) inspect(ctx context.Context) (Process, error) {
	report, err := m.systemctl(ctx, "show", "--property=ActiveState,MainPID", m.unit)
	if err != nil {
		return Process{}, err
	}
	switch field(report, "ActiveState") {
	case "active":
		return Process{State: Running, PID: numberField(report, "MainPID")}, nil
	case "activating":
		return Process{State: Restarting}, nil
	default:
		return Process{State: Stopped}, nil
	}
}

func (m systemd) outliveLogout(ctx context.Context) {
	// If this is refused, logoutCaveat tells the owner.
	_, _ = run(ctx, "loginctl", "--no-ask-password", "enable-linger", strconv.Itoa(m.uid))
}

func (m systemd) logoutCaveat(ctx context.Context) string {
	if m.lingers(ctx) {
		return ""
	}
	return fmt.Sprintf(`It stops when you log out, until you run "sudo loginctl enable-linger %d".`, m.uid)
}

// lingers reports whether systemd is known to keep this user's services running after a logout.
func (m systemd) lingers(ctx context.Context) bool {
	report, err := run(ctx, "loginctl", "show-user", "--property=Linger", strconv.Itoa(m.uid))
	if err != nil {
		return false
	}
	return field(report, "Linger") == "yes"
}
