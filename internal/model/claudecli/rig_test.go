package claudecli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/modeltest"
)

const (
	madeUpKey     = "sk-ant-api03-made-up-for-tests"
	madeUpAccess  = "sk-ant-oat01-made-up-access"
	madeUpRefresh = "sk-ant-ort01-made-up-refresh"
	madeUpEmail   = "owner@example.test"
	question      = "Dana: when does the heron club meet?"
	patience      = 30 * time.Second
)

// rig is a back end's surroundings. A test changes them, then opens the back end.
type rig struct {
	testing.TB
	server     *modeltest.Server
	settings   config.Model
	environ    []string
	home, temp string
}

func newRig(tb testing.TB, command string) *rig {
	r := &rig{TB: tb, server: modeltest.NewServer(tb), home: filepath.Join(tb.TempDir(), "dana"), temp: tb.TempDir()}
	r.must(os.Mkdir(r.home, 0o700))
	// The timeout allows no retries. The calls' own deadline is patience.
	r.settings = config.Model{
		Name: "claude-sonnet-5", URL: r.server.URL, Command: command, APIKey: madeUpKey, Timeout: retryShare - time.Second,
	}
	r.environ = []string{
		"PATH=/usr/bin:/bin", "HOME=" + r.home, "TMPDIR=" + r.temp,
		// Whatever the program would send elsewhere ends at the scripted server.
		"HTTPS_PROXY=" + r.server.URL, "HTTP_PROXY=" + r.server.URL, "NO_PROXY=127.0.0.1",
	}
	return r
}

func (r *rig) open() *Backend {
	b := New(r.settings, Options{Environ: r.environ})
	r.Cleanup(func() {
		r.must(b.Close())
		if left := r.folders(); len(left) > 0 {
			r.Errorf("Close left %v", left)
		}
	})
	return b
}

func (r *rig) ask(b *Backend, request model.Request) (model.Reply, error) {
	ctx, cancel := context.WithTimeout(r.Context(), patience)
	defer cancel()
	return b.Complete(ctx, request)
}

// askAside returns at once. The channel gives the call's error.
func askAside(ctx context.Context, b *Backend) <-chan error {
	done := make(chan error, 1)
	go func() {
		_, err := b.Complete(ctx, plainRequest())
		done <- err
	}()
	return done
}

func plainRequest() model.Request {
	return model.Request{Setup: model.Setup{System: "You are Heron."}, Prompt: question}
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *rig) folders() []string {
	found, err := filepath.Glob(filepath.Join(r.temp, folderPrefix+"*"))
	r.must(err)
	return found
}

// write puts a file in the home folder.
func (r *rig) write(name, text string) string {
	// Without the lock, a parallel test's fork could hold the file open, and running it would fail.
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	path := filepath.Join(r.home, name)
	r.must(os.MkdirAll(filepath.Dir(path), 0o700))
	r.must(os.WriteFile(path, []byte(text), 0o700))
	return path
}

// withoutKey makes the program look for a stored login.
func (r *rig) withoutKey() {
	if runtime.GOOS == "darwin" {
		r.Skip("on macOS the program would look in the developer's keychain")
	}
	r.settings.APIKey = ""
}

func (r *rig) logIn() {
	r.withoutKey()
	r.write(".claude/.credentials.json", fmt.Sprintf(
		`{"claudeAiOauth":{"accessToken":%q,"refreshToken":%q,"expiresAt":%d,"scopes":["user:inference","user:profile"],"subscriptionType":"pro"}}`,
		madeUpAccess, madeUpRefresh, time.Now().Add(24*time.Hour).UnixMilli()))
	r.write(".claude.json", fmt.Sprintf(`{"oauthAccount":{"emailAddress":%q,"accountUuid":"1","organizationUuid":"2"}}`, madeUpEmail))
}

// script makes the command a shell script that states version and otherwise runs body.
func (r *rig) script(version, body string) {
	r.command(fmt.Sprintf("if [ \"$1\" = --version ]; then echo '%s'; exit; fi\n%s", version, body))
}

// command makes the command a shell script that runs body.
func (r *rig) command(body string) {
	r.settings.Command = r.write("bin/claude", "#!/bin/sh\n"+body+"\n")
}

func (r *rig) wantFault(err error, fault model.Fault, detail string) {
	r.Helper()
	failure, ok := errors.AsType[*model.Error](err)
	if !ok || failure.Fault != fault || !strings.Contains(failure.Detail, detail) {
		r.Fatalf("got %#v, want fault %q mentioning %q", err, fault, detail)
	}
	for _, private := range []string{madeUpKey, madeUpAccess, "heron"} {
		if strings.Contains(failure.Detail, private) {
			r.Errorf("the detail %q holds %q", failure.Detail, private)
		}
	}
}

// watcher follows the processes that a back end starts. Each writes its ID to a FIFO, names it in an
// X-Process header, and starts a stubborn child that keeps the FIFO open for as long as it lives.
type watcher struct {
	*rig
	ids      chan string
	keepOpen *os.File
}

func (r *rig) watch(program string) *watcher {
	fifo := filepath.Join(r.home, "fifo")
	r.must(syscall.Mkfifo(fifo, 0o600))
	keepOpen, err := os.OpenFile(fifo, os.O_RDWR, 0)
	r.must(err)
	r.Cleanup(func() { keepOpen.Close() })
	reader, err := os.Open(fifo)
	r.must(err)
	w := &watcher{rig: r, ids: make(chan string, 100), keepOpen: keepOpen}
	go func() {
		defer reader.Close()
		defer close(w.ids)
		for lines := bufio.NewScanner(reader); lines.Scan(); {
			w.ids <- lines.Text()
		}
	}()
	r.script(testedVersion, fmt.Sprintf(`exec 9>'%s'
(trap '' TERM HUP; exec sleep 60) &
echo $$ >&9
ANTHROPIC_CUSTOM_HEADERS="X-Process: $$" exec '%s' "$@"`, fifo, program))
	return w
}

func (w *watcher) started() string {
	w.Helper()
	select {
	case id := <-w.ids:
		return id
	case <-time.After(patience):
		w.Fatal("no process was started")
		return ""
	}
}

func (w *watcher) wantAllGone() {
	w.Helper()
	w.must(w.keepOpen.Close())
	timeout := time.After(patience / 3)
	for {
		select {
		case _, open := <-w.ids:
			if !open {
				return
			}
		case <-timeout:
			w.Fatal("a process is still running")
		}
	}
}

// eachProgram runs a test with the real program and with the fake, which keeps the fake honest.
func eachProgram(t *testing.T, test func(t *testing.T, program string)) {
	t.Run("real", func(t *testing.T) { test(t, modeltest.Claude(t)) })
	t.Run("fake", func(t *testing.T) { test(t, modeltest.FakeClaude(t)) })
}
