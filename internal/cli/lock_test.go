package cli

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"beckon/internal/config"
	"beckon/internal/phone"
)

const asBeckon = "BECKON_TEST_AS_MAIN"

// TestMain lets the test binary stand in for beckon, since signals and exit statuses need a process.
func TestMain(m *testing.M) {
	if os.Getenv(asBeckon) != "" {
		os.Exit(Run(os.Args[1:], []string{"PATH=/usr/bin:/bin"}, os.Stdin, os.Stdout, os.Stderr))
	}
	m.Run()
}

// locking starts "beckon lock" on a script, and returns its output and a way to wait for its status.
func locking(t *testing.T, home, wait, script string) (*os.Process, *bufio.Reader, func() int) {
	t.Helper()
	if err := os.WriteFile(config.Home(home).Settings(), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	command := exec.CommandContext(t.Context(), os.Args[0],
		"--home", home, "lock", "--wait", wait, "--", "/bin/sh", "-c", script)
	command.Env, command.Dir = []string{asBeckon + "=1"}, home
	output, _ := command.StdoutPipe()
	command.Stderr = command.Stdout
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	return command.Process, bufio.NewReader(output), func() int {
		_ = command.Wait() // The status says it all.
		return command.ProcessState.ExitCode()
	}
}

func TestLockPassesOnTheStatusAndReleases(t *testing.T) {
	statuses := map[string]int{`grep -q '"holder":"sh"' screen.lock`: 0, "exit 7": 7, "kill -KILL $$": 137}
	for script, want := range statuses {
		home := t.TempDir()
		_, _, status := locking(t, home, "0s", script)
		if got := status(); got != want {
			t.Errorf("%s gave %d, want %d", script, got, want)
		}
		if _, err := os.Stat(filepath.Join(home, "screen.lock")); err == nil {
			t.Errorf("%s left the lock", script)
		}
	}
}

func TestLockPassesOnSignalsAndHoldsUntilTheEnd(t *testing.T) {
	const script = `sleep 20 & trap 'kill $!; test -e screen.lock && exit 9' TERM; echo ready; wait`
	beckon, output, status := locking(t, t.TempDir(), "0s", script)
	if line, _ := output.ReadString('\n'); line != "ready\n" {
		t.Fatalf("got %q", line)
	}
	if err := beckon.Signal(syscall.SIGTERM); err != nil {
		t.Fatal(err)
	}
	if got := status(); got != 9 {
		t.Errorf("the status is %d", got)
	}
}

func TestLockWaitsUpToALimit(t *testing.T) {
	home := t.TempDir()
	release, err := phone.LockScreen(filepath.Join(home, "screen.lock"), "dialer")
	if err != nil {
		t.Fatal(err)
	}
	defer release()
	_, _, patient := locking(t, home, "1m", "exit 7")
	_, output, hasty := locking(t, home, "500ms", "exit 7")
	said, _ := io.ReadAll(output)
	if got := hasty(); got != exitBusy || !strings.Contains(string(said), "--wait") {
		t.Errorf("got %d and %q", got, said)
	}
	release()
	if got := patient(); got != 7 {
		t.Errorf("after waiting, the status is %d", got)
	}
}
