package whatsapp

import (
	"crypto/rand"
	"encoding/base64"
	"strings"
	"sync"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/binary"
)

const (
	// refreshNotification is WhatsApp's answer to some scans. It retires the secret in the QR code, and the
	// phone then fails unless it scans a code with a new one.
	refreshNotification = "companion_reg_refresh"
	pairingSecretBytes  = 32
	// secretField is the place of the secret among the comma-separated fields of a QR code.
	secretField = 3
)

// pairingSecret says whether the secret in the QR codes may be replaced. That holds only while QR codes
// are on show. A typed code, the passkey step and a finished pairing all rely on the stored secret.
type pairingSecret struct {
	mu          sync.Mutex
	replaceable bool
}

func (s *pairingSecret) setReplaceable(replaceable bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.replaceable = replaceable
}

// reliesOnPairingSecret reports whether a stanza is the phone's approval or begins the passkey step.
// The library's event for an approval comes too late, since it checks the secret on another goroutine.
func reliesOnPairingSecret(stanza *binary.Node) bool {
	if stanza.Tag == "notification" {
		return stanza.Attrs["type"] == "passkey_prologue_request"
	}
	_, approved := stanza.GetOptionalChildByTag("pair-success")
	return approved
}

// secretReplaced is the pairing event that makes the codes issued so far out of date.
type secretReplaced struct{ secret []byte }

func (l *Link) replacePairingSecret(client *whatsmeow.Client) {
	l.pairingSecret.mu.Lock()
	defer l.pairingSecret.mu.Unlock()
	if !l.pairingSecret.replaceable {
		return
	}
	secret := make([]byte, pairingSecretBytes)
	_, _ = rand.Read(secret) // It never fails.
	client.Store.AdvSecretKey = secret
	offer[any](l.signals.pairing, secretReplaced{secret})
}

// redraw puts a new secret into the shown code and those that remain. The shown code keeps its deadline,
// because that belongs to WhatsApp's reference in it.
func (r *registration) redraw(secret []byte) {
	for i, code := range r.codes {
		r.codes[i] = withSecret(code, secret)
	}
	if r.shown == "" {
		return
	}
	r.shown = withSecret(r.shown, secret)
	r.ui.AskToScanAgain()
	r.ui.ShowQR(r.shown)
}

func withSecret(code string, secret []byte) string {
	fields := strings.Split(code, ",")
	fields[secretField] = base64.StdEncoding.EncodeToString(secret)
	return strings.Join(fields, ",")
}
