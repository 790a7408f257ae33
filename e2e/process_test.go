package e2e

import (
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
)

// patience is how long a test waits for an event before it fails.
const patience = 45 * time.Second

// process is a running beckon and all that it has printed.
type process struct {
	t        testing.TB
	cmd      *exec.Cmd
	exited   chan struct{}
	keyboard io.Writer

	mu      sync.Mutex
	output  []byte
	read    int
	changed chan struct{}
}

func (p *process) Write(data []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.output = append(p.output, data...)
	close(p.changed)
	p.changed = make(chan struct{})
	return len(data), nil
}

func newProcess(t testing.TB, cmd *exec.Cmd) *process {
	return &process{t: t, cmd: cmd, exited: make(chan struct{}), changed: make(chan struct{})}
}

func spawn(t testing.TB, cmd *exec.Cmd) *process {
	t.Helper()
	p := newProcess(t, cmd)
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = p, p, time.Second
	must(t, cmd.Start())
	p.supervise(func() {})
	return p
}

// spawnOnTerminal runs a command as a person at a terminal would.
func spawnOnTerminal(t testing.TB, cmd *exec.Cmd) *process {
	t.Helper()
	return spawnInWindow(t, cmd, pty.Winsize{Rows: 80, Cols: 200})
}

// spawnInWindow is spawnOnTerminal with a window of a given size.
func spawnInWindow(t testing.TB, cmd *exec.Cmd, size pty.Winsize) *process {
	t.Helper()
	p := newProcess(t, cmd)
	terminal, err := pty.StartWithSize(cmd, &size)
	must(t, err)
	p.keyboard = terminal
	p.supervise(func() {
		_, _ = io.Copy(p, terminal) // It ends in an error when the process does.
		_ = terminal.Close()
	})
	return p
}

func (p *process) supervise(drain func()) {
	go func() {
		drain()
		_ = p.cmd.Wait() // Tests read the exit status.
		close(p.exited)
	}()
	p.t.Cleanup(func() {
		p.Stop()
		if race := findRace(p.Output()); race != "" {
			p.t.Errorf("the race detector fired:%s", race)
		}
		if p.t.Failed() {
			output := p.Output()
			p.t.Logf("%s printed:\n%s", p.cmd.Args[1:], output[max(0, len(output)-6000):])
		}
	})
}

func (p *process) Output() string {
	p.mu.Lock()
	defer p.mu.Unlock()
	return string(p.output)
}

// Await waits for output after the last that was awaited, and returns the last group of the match.
func (p *process) Await(pattern string) string {
	p.t.Helper()
	wanted, deadline := regexp.MustCompile(pattern), time.After(patience)
	for gone := false; ; {
		p.mu.Lock()
		unread, changed := p.output[p.read:], p.changed
		match := wanted.FindSubmatchIndex(unread)
		if match != nil {
			p.read += match[1]
		}
		p.mu.Unlock()
		switch {
		case match != nil:
			return string(unread[match[len(match)-2]:match[len(match)-1]])
		case gone:
			p.t.Fatalf("beckon ended without printing %q", pattern)
		}
		select {
		case <-changed:
		case <-p.exited:
			gone = true
		case <-deadline:
			p.t.Fatalf("beckon never printed %q", pattern)
		}
	}
}

// Answer waits for a prompt and types a line.
func (p *process) Answer(prompt, line string) {
	p.t.Helper()
	p.Await(prompt)
	_, err := io.WriteString(p.keyboard, line+"\r")
	must(p.t, err)
}

// Wait returns the exit status.
func (p *process) Wait() int {
	p.t.Helper()
	select {
	case <-p.exited:
	case <-time.After(patience):
		_ = p.cmd.Process.Kill() // The test has failed already.
		p.t.Fatalf("beckon %s did not end", p.cmd.Args[1:])
	}
	return p.cmd.ProcessState.ExitCode()
}

func (p *process) signal(signal os.Signal) int {
	p.t.Helper()
	_ = p.cmd.Process.Signal(signal) // It may have ended by itself.
	return p.Wait()
}

func (p *process) Stop() int { return p.signal(syscall.SIGTERM) }
func (p *process) Kill()     { p.signal(syscall.SIGKILL) }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func contains(t testing.TB, text string, wanted ...string) {
	t.Helper()
	for _, part := range wanted {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func lacks(t testing.TB, text string, unwanted ...string) {
	t.Helper()
	for _, part := range unwanted {
		if strings.Contains(text, part) {
			t.Errorf("%q should not be in:\n%s", part, text)
		}
	}
}

func equal[T comparable](t testing.TB, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}
