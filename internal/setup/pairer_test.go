package setup_test

import (
	"context"
	"errors"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"

	"beckon/internal/chat"
	"beckon/internal/setup"
)

// scriptedLink is a link whose attempts do what a test says. WhatsApp's codes take minutes to run out, and its
// stand-in never asks to confirm a passkey.
type scriptedLink struct {
	script   func(ctx context.Context, phone string, ui chat.Pairing) error
	attempts atomic.Int32
	linked   atomic.Bool
}

func (l *scriptedLink) Linked() bool { return l.linked.Load() }

func (l *scriptedLink) Pair(ctx context.Context, phone string, ui chat.Pairing) error {
	l.attempts.Add(1)
	err := l.script(ctx, phone, ui)
	l.linked.Store(err == nil)
	return err
}

func runPairer(t *testing.T, link *scriptedLink) *setup.Pairer {
	pairer := setup.NewPairer(link)
	go func() {
		for t.Context().Err() == nil {
			_ = pairer.PairWhenAsked(t.Context()) // The tests read the failure from the state.
		}
	}()
	return pairer
}

func expectPhase(t *testing.T, pairer *setup.Pairer, wanted setup.PairingPhase) setup.PairingState {
	t.Helper()
	synctest.Wait()
	state := pairer.State()
	if state.Phase != wanted {
		t.Fatalf("got %+v, want the phase %s", state, wanted)
	}
	return state
}

func TestAskingTwiceMakesOneAttemptAndAnotherWayReplacesIt(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		link := &scriptedLink{script: func(ctx context.Context, phone string, ui chat.Pairing) error {
			if phone == "" {
				ui.ShowQR("first")
				ui.ShowQR("renewed")
			} else {
				ui.ShowCode("ABCD-EFGH")
			}
			<-ctx.Done()
			return ctx.Err()
		}}
		pairer := runPairer(t, link)
		pairer.Start("")
		expectPhase(t, pairer, setup.PhaseQR)
		pairer.Start("")
		if state := expectPhase(t, pairer, setup.PhaseQR); state.QR != "renewed" || link.attempts.Load() != 1 {
			t.Errorf("got %q after %d attempts", state.QR, link.attempts.Load())
		}
		pairer.Start("15550100001")
		expectPhase(t, pairer, setup.PhaseCode)
		pairer.Stop()
		expectPhase(t, pairer, setup.PhaseIdle)
	})
}

func TestACodeThatRanOutIsExplainedAndCanBeRenewed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		link := &scriptedLink{script: func(context.Context, string, chat.Pairing) error {
			return &chat.PairingError{Fault: chat.PairingExpired, Err: errors.New(`run "beckon login"`)}
		}}
		pairer := runPairer(t, link)
		for range 2 {
			pairer.Start("")
			failure := expectPhase(t, pairer, setup.PhaseFailed).Failure
			if !strings.Contains(failure, "ran out") || strings.Contains(failure, "beckon login") {
				t.Errorf("got %q", failure)
			}
		}
		if link.attempts.Load() != 2 {
			t.Errorf("got %d attempts", link.attempts.Load())
		}
	})
}

func TestAPasskeyLinksOnlyIfTheCodesAreTheSame(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		link := &scriptedLink{script: func(ctx context.Context, _ string, ui chat.Pairing) error {
			if _, err := ui.Passkey(ctx, []byte(`{}`)); err != nil {
				return err
			}
			return ui.ConfirmPasskey(ctx, "WXYZ-1234")
		}}
		pairer := runPairer(t, link)
		presentPasskey := func() {
			pairer.Start("")
			expectPhase(t, pairer, setup.PhasePasskey)
			if pairer.AnswerPasskey("undefined") == nil {
				t.Error("a text that is no credential was passed on")
			}
			// The second is a double click, and must not answer the question that follows.
			for range 2 {
				if err := pairer.AnswerPasskey(`{"rawId":"AQID"}`); err != nil {
					t.Fatal(err)
				}
				if state := expectPhase(t, pairer, setup.PhaseConfirm); state.Code != "WXYZ-1234" {
					t.Errorf("got the code %q", state.Code)
				}
			}
		}
		presentPasskey()
		pairer.ConfirmPasskey(false)
		if failure := expectPhase(t, pairer, setup.PhaseFailed).Failure; !strings.Contains(failure, "differed") {
			t.Errorf("got %q", failure)
		}
		presentPasskey()
		pairer.ConfirmPasskey(true)
		expectPhase(t, pairer, setup.PhaseIdle)
		if !link.Linked() {
			t.Error("nothing was linked")
		}
	})
}
