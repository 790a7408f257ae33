package speech

import (
	"context"
	"errors"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"beckon/internal/config"
)

func TestFailuresNameTheirSetting(t *testing.T) {
	audio := tone(t)
	for phrase, lines := range map[string][]string{
		"was not found":          {command("transcribe_command", "no-such-engine")},
		"failed (exit status 3)": {script("transcribe_command", "echo "+private+"; echo "+private+" >&2; exit 3")},
		"command wrote too much": {command("transcribe_command", "yes", private)},
		"wrote too much; check":  {script("transcribe_command", `head -c 300000 /dev/zero >"$1"`, "{output}")},
		"speech.timeout":         {command("transcribe_command", "sleep", "600"), `timeout = "500ms"`},
		"speech.ffmpeg names":    {command("transcribe_command", "true"), `ffmpeg = "no-such-ffmpeg"`},
	} {
		_, err := engines(t, lines...).Transcribe(t.Context(), audio, nil)
		wantOwnersError(t, err, phrase)
	}
}

func TestProgramsGetAPrivateFolderAndNoKey(t *testing.T) {
	got, err := engines(t, script("transcribe_command", `ls -ld . "$1"; env`, "{input}")).Transcribe(t.Context(),
		tone(t), nil)
	if err != nil || !strings.HasPrefix(got, "drwx------") || !strings.Contains(got, "-rw-------") ||
		!strings.Contains(got, "HOME=") || strings.Contains(got, private) {
		t.Errorf("got %q, %v", got, err)
	}
}

// lingering is an engine with a child that holds a named pipe open for as long as it lives.
func lingering(pipe string) []string {
	return []string{"sh", "-c", `sleep 600 >"$1" & wait`, "sh", pipe}
}

func newPipe(t *testing.T) string {
	pipe := filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(pipe, 0o600))
	return pipe
}

// wantChildEndedBy waits for the lingering child to start, calls end, and waits for the child to go.
func wantChildEndedBy(t *testing.T, pipe string, end func()) {
	t.Helper()
	held, err := os.Open(pipe)
	must(t, err)
	defer held.Close()
	end()
	gone := make(chan error, 1)
	go func() {
		_, err := io.ReadAll(held)
		gone <- err
	}()
	select {
	case err := <-gone:
		must(t, err)
	case <-time.After(20 * time.Second):
		t.Fatal("the engine's child lives on")
	}
}

func TestCancellingKillsTheWholeGroup(t *testing.T) {
	pipe := newPipe(t)
	e := engines(t, command("speak_command", lingering(pipe)...))
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	result := make(chan error, 1)
	go func() {
		_, err := e.Speak(ctx, "hello", "en")
		result <- err
	}()
	wantChildEndedBy(t, pipe, cancel)
	if err := <-result; !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAKilledRunLeavesNothing(t *testing.T) {
	const homeVariable = "SPEECH_TEST_HOME"
	if home := os.Getenv(homeVariable); home != "" {
		live, err := config.NewLive(config.Home(home), nil, nil)
		must(t, err)
		_, err = Engines{Settings: live, Environ: os.Environ()}.Speak(t.Context(), "hello", "en")
		t.Fatalf("the run was not killed: %v", err)
	}
	pipe, home, temp := newPipe(t), config.Home(t.TempDir()), t.TempDir()
	must(t, os.WriteFile(home.Settings(), []byte("[speech]\n"+command("speak_command", lingering(pipe)...)), 0o600))
	run := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	run.Env = []string{homeVariable + "=" + string(home), "TMPDIR=" + temp, "PATH=" + os.Getenv("PATH")}
	must(t, run.Start())
	wantChildEndedBy(t, pipe, func() {
		must(t, run.Process.Kill())
		_ = run.Wait() // reports the kill
	})
	if left, err := os.ReadDir(temp); err != nil || len(left) > 0 {
		t.Errorf("left behind: %v, %v", left, err)
	}
}

func TestASweepRemovesLeftoversAndSparesARunningJob(t *testing.T) {
	pipe := newPipe(t)
	e := engines(t, script("transcribe_command", `read -r line <"$1"; head -c 4 "$2"`, pipe, "{input}"))
	audio := tone(t)
	heard := make(chan string, 1)
	go func() {
		words, _ := e.Transcribe(t.Context(), audio, nil)
		heard <- words
	}()
	// Opening the pipe waits for the engine to start.
	toEngine, err := os.OpenFile(pipe, os.O_WRONLY, 0)
	must(t, err)
	leftover := filepath.Join(tempDir(e.Environ), folderPrefix+"1")
	must(t, os.Mkdir(leftover, 0o700))
	must(t, os.WriteFile(filepath.Join(leftover, "encoded"), audio, 0o600))

	must(t, SweepLeftovers(e.Environ))

	if _, err := os.Stat(leftover); err == nil {
		t.Error("the leftover is still there")
	}
	must(t, toEngine.Close())
	if words := <-heard; words != "RIFF" {
		t.Errorf("the running job lost its sound: got %q", words)
	}
}
