package watest

import (
	"encoding/json"
	"fmt"

	"go.mau.fi/util/random"
	"go.mau.fi/whatsmeow/proto/waCompanionReg"
	"go.mau.fi/whatsmeow/types"
	"go.mau.fi/whatsmeow/util/gcmutil"
	"go.mau.fi/whatsmeow/util/hkdfutil"
	"golang.org/x/crypto/curve25519"
	"google.golang.org/protobuf/proto"
)

// PromptPasskey scans a QR code for an account that must pass WebAuthn, and
// returns at once. If the client goes on to send an assertion, any is accepted
// and the pairing completes.
func (s *Server) PromptPasskey(text string) {
	s.tb.Helper()
	c, _ := s.readQR(text)
	options := must(json.Marshal(&types.WebAuthnPublicKey{
		Challenge:        random.Bytes(32),
		Timeout:          600_000,
		RelyingPartID:    "whatsapp.com",
		UserVerification: "required",
	}))
	s.update(func() {
		c.send(s.notification("passkey_prologue_request", types.ServerJID, leaf("passkey_request_options", options)))
	})
}

// acceptAssertion agrees on the key that will carry the new pairing secret.
func (c *conn) acceptAssertion(request node) error {
	var prologue waCompanionReg.ProloguePayload
	if err := proto.Unmarshal(bytesAt(request, "prologue_payload"), &prologue); err != nil {
		return fmt.Errorf("parse the passkey prologue: %w", err)
	}
	var theirs waCompanionReg.CompanionEphemeralIdentity
	if err := proto.Unmarshal(prologue.GetCompanionEphemeralIdentity(), &theirs); err != nil {
		return fmt.Errorf("parse the passkey identity: %w", err)
	}
	secret, err := curve25519.X25519(c.pairing.ephemeral.Priv[:], theirs.GetPublicKey())
	if err != nil {
		return fmt.Errorf("agree on the passkey secret: %w", err)
	}
	salt := fmt.Appendf(nil, "Companion Pairing %d with ref %s", theirs.GetDeviceType(), theirs.GetRef())
	c.pairing.shared = hkdfutil.SHA256(secret, salt, []byte("Pairing Information Encryption Key"), 32)

	ours := encode(&waCompanionReg.PrimaryEphemeralIdentity{
		PublicKey: c.pairing.ephemeral.Pub[:],
		Nonce:     random.Bytes(32),
	})
	c.send(c.server.notification("crsc_continuation", types.ServerJID, leaf("primary_ephemeral_identity", ours)))
	return nil
}

func (c *conn) openPairingRequest(request node) error {
	var sealed waCompanionReg.EncryptedPairingRequest
	if err := proto.Unmarshal(bytesAt(request), &sealed); err != nil {
		return fmt.Errorf("parse the sealed pairing request: %w", err)
	}
	plaintext, err := gcmutil.Decrypt(c.pairing.shared, sealed.GetIV(), sealed.GetEncryptedPayload(), nil)
	if err != nil {
		return fmt.Errorf("decrypt the pairing request: %w", err)
	}
	var opened waCompanionReg.PairingRequest
	if err := proto.Unmarshal(plaintext, &opened); err != nil {
		return fmt.Errorf("parse the pairing request: %w", err)
	}
	c.approve(opened.GetAdvSecret())
	return nil
}
