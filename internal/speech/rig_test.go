package speech

import (
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/programtest"
)

// private stands for a member's words and for a key. No error may hold it.
const private = "made-up-and-private"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// engines has these lines under [speech], and fails the test if a temporary file is left.
func engines(t *testing.T, lines ...string) Engines {
	t.Helper()
	programtest.FFmpeg(t)
	home, temp := config.Home(t.TempDir()), t.TempDir()
	must(t, os.WriteFile(home.Settings(), []byte("[speech]\n"+strings.Join(lines, "\n")), 0o600))
	environ := []string{"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "TMPDIR=" + temp,
		"OPENAI_API_KEY=" + private, "ANTHROPIC_API_KEY=" + private, "BECKON_MODEL_URL=http://u:" + private + "@127.0.0.1"}
	live, err := config.NewLive(home, environ, nil)
	must(t, err)
	t.Cleanup(func() {
		if left, _ := os.ReadDir(temp); len(left) > 0 {
			t.Errorf("left behind: %v", left)
		}
	})
	return Engines{Settings: live, Environ: environ}
}

func command(key string, arguments ...string) string {
	list, _ := json.Marshal(arguments)
	return key + " = " + string(list)
}

func script(key, text string, arguments ...string) string {
	return command(key, append([]string{"sh", "-c", text, "sh"}, arguments...)...)
}

// record has ffmpeg write one of its test sources to a file with that name.
func record(t *testing.T, source, name string, options ...string) (path string, audio []byte) {
	t.Helper()
	ffmpeg, _ := programtest.FFmpeg(t)
	path = filepath.Join(t.TempDir(), name)
	arguments := append([]string{"-v", "error", "-f", "lavfi", "-i", source}, options...)
	if said, err := exec.Command(ffmpeg, append(arguments, path)...).CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, said)
	}
	audio, err := os.ReadFile(path)
	must(t, err)
	return path, audio
}

func tone(t *testing.T) []byte {
	t.Helper()
	_, audio := record(t, "sine=d=1", "tone.opus")
	return audio
}

func wantOwnersError(t *testing.T, err error, phrase string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), phrase) || strings.Contains(err.Error(), private) ||
		errors.Is(err, chat.ErrMediaCorrupt) || errors.Is(err, chat.ErrMediaTooLarge) {
		t.Errorf("got %v, want an error for the owner with %q", err, phrase)
	}
}
