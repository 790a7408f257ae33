package claudecli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"testing"
	"time"

	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/modeltest"
)

// victimVariable makes the test binary play a Beckon that is about to be killed in mid-call.
const victimVariable = "BECKON_TEST_VICTIM_COMMAND"

func TestMain(m *testing.M) {
	if command := os.Getenv(victimVariable); command != "" {
		settings := config.Model{Command: command, URL: os.Args[1], APIKey: madeUpKey, Timeout: time.Hour, Prestart: true}
		_, err := New(settings, Options{Environ: os.Environ()}).Complete(context.Background(), plainRequest())
		fmt.Println("the call ended:", err)
		os.Exit(1)
	}
	m.Run()
}

// expiring is a context whose deadline passes when the test says so.
type expiring struct {
	context.Context
	passed chan struct{}
}

func (e expiring) Done() <-chan struct{} { return e.passed }

func (e expiring) Err() error {
	select {
	case <-e.passed:
		return context.DeadlineExceeded
	default:
		return nil
	}
}

func TestNoProcessOutlives(t *testing.T) {
	t.Parallel()
	eachProgram(t, func(t *testing.T, program string) {
		stalled := func(t *testing.T) *watcher {
			w := newRig(t, "").watch(program)
			w.server.Always(modeltest.Reply{Text: "On", Stall: modeltest.MidStream})
			return w
		}
		t.Run("the deadline", func(t *testing.T) {
			w := stalled(t)
			ctx := expiring{context.Background(), make(chan struct{})}
			done := askAside(ctx, w.open())
			w.server.Next()
			close(ctx.passed)
			w.wantFault(<-done, model.FaultTimeout, "model.timeout")
			w.wantAllGone()
			if left := w.folders(); len(left) > 0 {
				t.Errorf("left %v", left)
			}
		})
		t.Run("Close", func(t *testing.T) {
			w := stalled(t)
			w.settings.Prestart = true
			b := w.open()
			done := askAside(t.Context(), b)
			w.server.Next()
			w.started()
			w.started()
			w.must(b.Close())
			_, later := w.ask(b, plainRequest())
			if err := <-done; !errors.Is(err, context.Canceled) || !errors.Is(later, context.Canceled) {
				t.Errorf("got %v, then %v", err, later)
			}
			w.wantAllGone()
		})
		t.Run("a killed Beckon", func(t *testing.T) {
			w := stalled(t)
			self, err := os.Executable()
			w.must(err)
			victim := exec.CommandContext(t.Context(), self, w.server.URL)
			victim.Env = append([]string{victimVariable + "=" + w.settings.Command}, w.environ...)
			w.must(victim.Start())
			w.server.Next()
			w.started()
			w.started()

			w.must(New(w.settings, Options{Environ: w.environ}).Close())
			if got := w.folders(); len(got) != 2 {
				t.Errorf("another Beckon's start left %v of a running one's two folders", got)
			}
			w.must(victim.Process.Kill())
			_ = victim.Wait() // reports the kill
			w.wantAllGone()
			w.open()
			if left := w.folders(); len(left) > 0 {
				t.Errorf("the next start left %v", left)
			}
		})
	})
}
