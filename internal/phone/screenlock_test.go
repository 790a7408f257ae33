package phone

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"beckon/internal/programtest"
)

// noSuchProcess is above any system's highest pid.
const noSuchProcess = `{"holder":"dialer","pid":2147483647,"time":1}`

// example runs code after the Python in docs/phone.md, with the lock's path in path.
func example(t *testing.T, path, code string) *exec.Cmd {
	page, err := os.ReadFile("../../docs/phone.md")
	must(t, err)
	_, source, _ := strings.Cut(string(page), "```python\n")
	source, _, _ = strings.Cut(source, "```")
	python := exec.CommandContext(t.Context(), programtest.Find(t, "python3", "install Python 3"), "-c",
		source+"import sys\npath = sys.argv[1]\n"+code, path)
	python.Stderr = os.Stderr
	return python
}

func pythonTakes(t *testing.T, path string) bool {
	output, err := example(t, path, `print(bool(try_lock(path, "dialer")))`).Output()
	must(t, err)
	return string(output) == "True\n"
}

func beckonTakes(t *testing.T, path string) bool {
	release, err := LockScreen(path, "beckon")
	if errors.Is(err, ErrScreenBusy) {
		return false
	}
	must(t, err)
	release()
	return true
}

func TestOnlyAnAbandonedLockIsTakenOver(t *testing.T) {
	for name, takes := range map[string]func(*testing.T, string) bool{"Beckon": beckonTakes, "Python": pythonTakes} {
		t.Run(name, func(t *testing.T) {
			for _, c := range []struct {
				content string
				age     time.Duration
				want    bool
			}{
				{noSuchProcess, 0, true},
				{fmt.Sprintf(`{"holder":"dialer","pid":%d,"time":1.5}`, os.Getpid()), time.Hour, false},
				{fmt.Sprintf(`{"holder":"before a reboot","pid":%d,"time":1,"flock":true}`, os.Getpid()), 0, true},
				{"", 0, false}, {"{}", 9 * time.Minute, false}, {"{", 11 * time.Minute, true},
			} {
				path := filepath.Join(t.TempDir(), "screen.lock")
				must(t, os.WriteFile(path, []byte(c.content), 0o600))
				must(t, os.Chtimes(path, time.Time{}, time.Now().Add(-c.age)))
				if got := takes(t, path); got != c.want {
					t.Errorf("%q, %s old: taken is %t", c.content, c.age, got)
				}
			}
		})
	}
}

func TestTakeoverHasOneWinner(t *testing.T) {
	path := filepath.Join(t.TempDir(), "screen.lock")
	must(t, os.WriteFile(path, []byte(noSuchProcess), 0o600))
	guard := flock.New(path + ".guard")
	must(t, guard.Lock())
	if beckonTakes(t, path) {
		t.Error("took over during another's takeover")
	}
	must(t, guard.Unlock())
	for range 100 {
		must(t, os.WriteFile(path, []byte(noSuchProcess), 0o600))
		winners := make(chan func(), 8)
		var rivals sync.WaitGroup
		for range cap(winners) {
			rivals.Go(func() {
				if release, err := LockScreen(path, "rival"); err == nil {
					winners <- release
				}
			})
		}
		rivals.Wait()
		if len(winners) != 1 {
			t.Fatalf("%d hold the lock", len(winners))
		}
		(<-winners)()
	}
}

func TestReleaseLeavesAnothersLock(t *testing.T) {
	path := filepath.Join(t.TempDir(), "screen.lock")
	first, err := LockScreen(path, "first")
	must(t, err)
	must(t, os.Remove(path))
	second, err := LockScreen(path, "second")
	must(t, err)
	defer second()
	if first(); beckonTakes(t, path) {
		t.Error("the first holder released the second's lock")
	}
}

func TestDocumentedExampleSharesTheLock(t *testing.T) {
	path := filepath.Join(t.TempDir(), "screen.lock")
	release, err := LockScreen(path, "beckon")
	must(t, err)
	if pythonTakes(t, path) {
		t.Error("Python took Beckon's lock")
	}
	release()
	for _, killed := range []bool{false, true} {
		python := example(t, path, "with screen_lock(path, 'dialer'):\n print(flush=True)\n sys.stdin.read()")
		input, err := python.StdinPipe()
		must(t, err)
		output, err := python.StdoutPipe()
		must(t, err)
		must(t, python.Start())
		_, err = bufio.NewReader(output).ReadString('\n')
		must(t, err)
		if _, err := LockScreen(path, "beckon"); !errors.Is(err, ErrScreenBusy) ||
			!strings.Contains(err.Error(), "dialer") {
			t.Errorf("while Python holds it: %v", err)
		}
		if killed {
			must(t, python.Process.Kill())
		}
		must(t, input.Close())
		_ = python.Wait() // It reports the kill.
		if _, err := os.Stat(path); (err == nil) != killed || !beckonTakes(t, path) {
			t.Errorf("after Python ended (killed: %t), the file gives %v", killed, err)
		}
	}
}

func TestTheLocksFolderIsMadeIfNeedBe(t *testing.T) {
	for name, takes := range map[string]func(*testing.T, string) bool{"Beckon": beckonTakes, "Python": pythonTakes} {
		if !takes(t, filepath.Join(t.TempDir(), "not", "yet", "screen.lock")) {
			t.Errorf("%s did not get the lock", name)
		}
	}
}
