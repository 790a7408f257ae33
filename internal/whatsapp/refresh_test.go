package whatsapp

import (
	"bytes"
	"context"
	"encoding/base64"
	"slices"
	"strings"
	"testing"
	"time"

	"beckon/internal/watest"
)

func refOf(qr string) string    { return strings.Split(qr, ",")[0] }
func secretOf(qr string) string { return strings.Split(qr, ",")[3] }

func (r *rig) storedSecret() []byte {
	r.link.pairingSecret.mu.Lock()
	defer r.link.pairingSecret.mu.Unlock()
	return slices.Clone(r.link.client.Load().Store.AdvSecretKey)
}

func TestARefreshRedrawsTheCodeWithANewSecret(t *testing.T) {
	for _, form := range []watest.Refresh{watest.RefreshRegistration, watest.RefreshRotateQR} {
		t.Run(string(form), func(t *testing.T) {
			r, ui := newRig(t), newScreen()
			r.srv.RefreshNextScans(form)
			paired := r.startPairing("", ui)
			first := next(t, ui.qrs)
			r.srv.ScanQR(first)
			second := next(t, ui.qrs)
			if refOf(second) != refOf(first) || secretOf(second) == secretOf(first) || ui.rescans.Load() != 1 {
				t.Errorf("%q followed %q, with %d requests to scan again", second, first, ui.rescans.Load())
			}
			r.srv.ScanQR(first)
			if r.srv.Linked() {
				t.Fatal("the stand-in took a retired secret")
			}
			r.srv.ScanQR(second)
			r.must(next(t, paired))
			if strings.Contains(r.log.String(), secretOf(second)) {
				t.Error("the log holds the new secret")
			}
		})
	}
}

func TestARefreshReachesLaterCodesAndKeepsTheDeadline(t *testing.T) {
	ui, deadline := newScreen(), make(chan time.Time)
	r := &registration{ui: ui, shown: "a,n,i,old,9", codes: []string{"b,n,i,old,9"}, deadline: deadline}
	r.redraw([]byte("new"))
	if r.deadline != deadline {
		t.Error("the shown code has another deadline")
	}
	if err := r.nextCode(time.Hour); err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"a,n,i,bmV3,9", "b,n,i,bmV3,9"} {
		if got := next(t, ui.qrs); got != want {
			t.Errorf("showed %q, want %q", got, want)
		}
	}
}

func TestARefreshLeavesTheSecretOfATypedCode(t *testing.T) {
	r, ui := newRig(t), newScreen()
	paired := r.startPairing(watest.AccountNumber, ui)
	code := next(t, ui.codes)
	before := r.storedSecret()
	r.srv.SendRefresh(watest.RefreshRegistration)
	if !bytes.Equal(r.storedSecret(), before) {
		t.Error("the secret was replaced")
	}
	r.srv.EnterCode(code)
	r.must(next(t, paired))
}

func TestARefreshLeavesTheSecretOfThePasskeyStep(t *testing.T) {
	r, ui := newRig(t), newScreen()
	asked, answer := make(chan struct{}), make(chan []byte)
	ui.passkey = func(context.Context, []byte) ([]byte, error) {
		close(asked)
		return <-answer, nil
	}
	paired := r.startPairing("", ui)
	r.srv.PromptPasskey(next(t, ui.qrs))
	next(t, asked)
	before := r.storedSecret()
	r.srv.SendRefresh(watest.RefreshRegistration)
	if !bytes.Equal(r.storedSecret(), before) {
		t.Error("the secret was replaced")
	}
	answer <- []byte(`{"id":"AQ","rawId":"AQ","type":"public-key","response":{"signature":"Ag"}}`)
	r.must(next(t, paired))
}

func TestARefreshLeavesTheSecretOfAnApprovedDevice(t *testing.T) {
	r, ui := newRig(t), newScreen()
	r.srv.RefreshAfterNextApproval(watest.RefreshRegistration)
	paired := r.startPairing("", ui)
	qr := next(t, ui.qrs)
	r.srv.ScanQR(qr)
	r.must(next(t, paired))
	r.srv.SendRefresh(watest.RefreshRotateQR)
	if base64.StdEncoding.EncodeToString(r.storedSecret()) != secretOf(qr) || len(ui.qrs) != 0 {
		t.Errorf("the secret was replaced, and %d more codes were shown", len(ui.qrs))
	}
}
