package whatsapp

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"

	"go.mau.fi/whatsmeow/store"

	"beckon/internal/watest"
)

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Fatalf("got %v, want an error with %q", err, part)
		}
	}
}

func TestPairByQR(t *testing.T) {
	r := newRig(t)
	r.srv.FailReconnectAfterPairing()
	ui := newScreen()
	paired := r.startPairing("", ui)
	qr := next(t, ui.qrs)
	r.srv.ScanQR(qr)
	r.must(next(t, paired))

	if len(r.lists) != 1 || len(r.seen) != 1 {
		t.Errorf("Pair returned after %d lists of groups and %d sightings of the phone", len(r.lists), len(r.seen))
	}
	if account := next(t, r.accounts); account.Phone != watest.AccountNumber ||
		account.LID != r.srv.Phone().LID().User {
		t.Errorf("the account is %+v", account)
	}
	if secret := strings.Split(qr, ",")[3]; strings.Contains(r.log.String(), secret) {
		t.Error("the log holds the pairing secret")
	}
	for _, suffix := range []string{"", "-wal", "-shm"} {
		if info, err := os.Stat(r.path + suffix); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("key file%s: %v, %v", suffix, info, err)
		}
	}
	r.restart()
	wantError(t, r.link.Pair(t.Context(), "", ui), "beckon logout")
}

func TestPairByCode(t *testing.T) {
	r := newRig(t)
	ui := newScreen()
	wantError(t, r.link.Pair(t.Context(), "0501234567", ui), "country code")

	paired := r.startPairing(watest.AccountNumber, ui)
	r.srv.EnterCode(next(t, ui.codes))
	r.must(next(t, paired))
	if !r.link.Linked() || len(ui.qrs) != 0 {
		t.Errorf("linked: %v, after %d QR codes", r.link.Linked(), len(ui.qrs))
	}
}

func TestPairUsesTheCurrentVersion(t *testing.T) {
	r := newRig(t)
	current := store.WAVersionContainer{2, 3000, 2_000_000_000}
	r.srv.RequireVersion(current)
	r.pair()
	if first := r.srv.Logins()[0]; first.Version != current {
		t.Errorf("the first login was %+v", first)
	}
}

func TestPairEndsWhenTheCodesRunOut(t *testing.T) {
	r := newRig(t, func(t *timing) { t.firstQR, t.nextQR = time.Millisecond, time.Millisecond })
	ui := newScreen()
	wantError(t, next(t, r.startPairing("", ui)), "expired", "beckon login")
	if len(ui.qrs) != 6 || r.link.Linked() {
		t.Errorf("showed %d codes; linked: %v", len(ui.qrs), r.link.Linked())
	}
}

func TestPairSaysWhenWhatsAppIsUnreachable(t *testing.T) {
	r := newRig(t)
	r.srv.RefuseUpgrades(502)
	wantError(t, next(t, r.startPairing("", newScreen())), "could not reach", "beckon login")
}

func TestPairWithPasskey(t *testing.T) {
	r := newRig(t)
	ui := newScreen()
	ui.passkey = func(ctx context.Context, options []byte) ([]byte, error) {
		if _, bounded := ctx.Deadline(); !bounded || !strings.Contains(string(options), `"rpId":"whatsapp.com"`) {
			t.Errorf("deadline: %v; options: %s", bounded, options)
		}
		return []byte(`{"id":"AQ","rawId":"AQ","type":"public-key","response":{"signature":"Ag"}}`), nil
	}
	paired := r.startPairing("", ui)
	r.srv.PromptPasskey(next(t, ui.qrs))
	r.must(next(t, paired))
	if !r.srv.Linked() {
		t.Error("the account has no linked device")
	}
}

func TestPasskeyNeverHangs(t *testing.T) {
	for want, prompt := range map[string]func(testEnded <-chan struct{}){
		"not finished within": func(testEnded <-chan struct{}) { <-testEnded },
		"not the JSON":        func(<-chan struct{}) {},
	} {
		t.Run(want, func(t *testing.T) {
			r := newRig(t, func(t *timing) { t.passkey = 500 * time.Millisecond })
			ui := newScreen()
			ui.passkey = func(context.Context, []byte) ([]byte, error) {
				prompt(t.Context().Done())
				return []byte("{}"), nil
			}
			paired := r.startPairing("", ui)
			r.srv.PromptPasskey(next(t, ui.qrs))
			wantError(t, next(t, paired), want, "passkey", "beckon login")
		})
	}
}

func TestLogout(t *testing.T) {
	r := newRig(t).pair()
	key := string(r.link.client.Load().Store.NoiseKey.Priv[:])
	r.restart()
	if !r.onDisk(key) {
		t.Fatal("the search misses a key that is there")
	}
	r.must(r.link.Logout(t.Context()))
	r.restart()
	if r.srv.Linked() || r.link.Linked() || r.onDisk(key) || r.onDisk(watest.AccountNumber) {
		t.Errorf("linked there: %v, here: %v; key on disk: %v", r.srv.Linked(), r.link.Linked(), r.onDisk(key))
	}
}

func TestLogoutOutOfReachStillErasesTheKeys(t *testing.T) {
	r := newRig(t, func(t *timing) { t.logout = 100 * time.Millisecond }).pair()
	r.restart()
	for range 1000 {
		r.srv.RefuseUpgrades(502)
	}
	wantError(t, r.link.Logout(t.Context()), "Linked devices")
	r.restart()
	if r.link.Linked() {
		t.Error("the keys are still there")
	}
}
