package watest

import (
	"crypto/aes"
	"crypto/cipher"
	"crypto/pbkdf2"
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.mau.fi/util/random"
	"go.mau.fi/whatsmeow/types"
	"go.mau.fi/whatsmeow/util/gcmutil"
	"go.mau.fi/whatsmeow/util/hkdfutil"
	"golang.org/x/crypto/curve25519"
)

// EnterCode links the client that displayed code, which must have asked for
// it with AccountNumber. Otherwise it is like ScanQR.
func (s *Server) EnterCode(code string) {
	s.tb.Helper()
	code = strings.ReplaceAll(strings.TrimSpace(code), "-", "")
	c := s.findPairing(func(c *conn) bool { return c.pairing.wrappedKey != nil })
	p := c.pairing

	wrapped := locked(s, func() []byte { return p.wrappedKey })
	theirs := maskKey(code, wrapped[:48], wrapped[48:])
	header := random.Bytes(48)
	ours := slices.Concat(header, maskKey(code, header, p.ephemeral.Pub[:]))
	s.update(func() {
		p.shared = must(curve25519.X25519(p.ephemeral.Priv[:], theirs))
		c.send(s.notification("link_code_companion_reg", types.ServerJID, element("link_code_companion_reg", nil,
			leaf("link_code_pairing_ref", []byte(p.refs[0])),
			leaf("link_code_pairing_wrapped_primary_ephemeral_pub", ours),
			leaf("primary_identity_pub", s.phone.identity.Pub[:]),
		)))
	})
	s.awaitPairing(c)
}

// maskKey wraps or unwraps a key under a code. The header is a salt and an IV.
func maskKey(code string, header, key []byte) []byte {
	block := must(aes.NewCipher(must(pbkdf2.Key(sha256.New, code, header[:32], 1<<17, 32))))
	masked := make([]byte, len(key))
	cipher.NewCTR(block, header[32:]).XORKeyStream(masked, key)
	return masked
}

// answerLinkCode serves both of the client's requests in pairing by code.
func (c *conn) answerLinkCode(iq, request node) error {
	if textAttr(request, "stage") == "companion_finish" {
		c.reply(iq)
		return c.openKeyBundle(bytesAt(request, "link_code_pairing_wrapped_key_bundle"))
	}
	// Any number gets a code, but only the account's reaches this phone.
	if jidAttr(request, "jid").User == AccountNumber {
		c.pairing.wrappedKey = bytesAt(request, "link_code_pairing_wrapped_companion_ephemeral_pub")
	}
	c.reply(iq, element(request.Tag, nil, leaf("link_code_pairing_ref", []byte(c.pairing.refs[0]))))
	return nil
}

func (c *conn) openKeyBundle(wrapped []byte) error {
	if len(wrapped) < 44 {
		return errors.New("the pairing key bundle is too short")
	}
	salt, nonce, sealed := wrapped[:32], wrapped[32:44], wrapped[44:]
	key := hkdfutil.SHA256(c.pairing.shared, salt, []byte("link_code_pairing_key_bundle_encryption_key"), 32)
	bundle, err := gcmutil.Decrypt(key, nonce, sealed, nil)
	if err != nil {
		c.cut()
		return fmt.Errorf("the pairing code is not the client's: %w", err)
	}
	identities := must(curve25519.X25519(c.server.phone.identity.Priv[:], c.identity()))
	c.approve(hkdfutil.SHA256(slices.Concat(c.pairing.shared, identities, bundle[64:]), nil, []byte("adv_secret"), 32))
	return nil
}
