package watest

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/base64"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"go.mau.fi/libsignal/ecc"
	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/proto/waAdv"
	"go.mau.fi/whatsmeow/types"
	"go.mau.fi/whatsmeow/util/keys"
	"google.golang.org/protobuf/proto"
)

// pairing is the progress of linking on one connection.
type pairing struct {
	refs []string
	// retiredSecrets are those of the scans that were answered with a refresh.
	retiredSecrets [][]byte

	// These are used in pairing by code and by passkey.
	wrappedKey []byte
	ephemeral  *keys.KeyPair
	shared     []byte

	// These are set when pair-success is sent.
	requestID string
	details   []byte
	answered  bool
}

func (c *conn) offerPairing() {
	c.pairing = &pairing{ephemeral: keys.NewKeyPair()}
	var refs []node
	for range 6 {
		ref := "2@" + rand.Text()
		c.pairing.refs = append(c.pairing.refs, ref)
		refs = append(refs, leaf("ref", []byte(ref)))
	}
	c.request(element("pair-device", nil, refs...))
}

func (c *conn) request(child node) (id string) {
	id = c.server.stanzaID()
	c.send(element("iq", attrs{"from": types.ServerJID, "id": id, "type": "set", "t": time.Now().Unix()}, child))
	return id
}

// ScanQR links the client that displayed text, replacing any earlier device.
// It returns when the client has answered; its first login comes after that.
// A scan that links nothing, because of RefreshNextScans, returns at once.
func (s *Server) ScanQR(text string) {
	s.tb.Helper()
	c, secret := s.readQR(text)
	var approved bool
	s.update(func() { approved = c.scan(secret) })
	if approved {
		s.awaitPairing(c)
	}
}

func (s *Server) awaitPairing(c *conn) {
	s.tb.Helper()
	s.await("the client to finish pairing", func() bool { return c.pairing.answered || c.gone })
}

// readQR returns the connection that a QR code belongs to, and its secret.
func (s *Server) readQR(text string) (*conn, []byte) {
	s.tb.Helper()
	_, data, _ := strings.Cut(strings.TrimSpace(text), "#")
	fields := strings.Split(data, ",")
	if len(fields) != 5 {
		s.tb.Fatalf("watest: %q is not the text of a pairing QR code", text)
	}
	ref, noiseKey, identity := fields[0], fields[1], fields[2]
	secret, err := base64.StdEncoding.DecodeString(fields[3])
	if err != nil {
		s.tb.Fatalf("watest: decode the QR code's secret: %v", err)
	}
	c := s.findPairing(func(c *conn) bool {
		return slices.Contains(c.pairing.refs, ref) &&
			noiseKey == base64.StdEncoding.EncodeToString(c.noiseKey) &&
			identity == base64.StdEncoding.EncodeToString(c.identity())
	})
	return c, secret
}

func (s *Server) findPairing(match func(*conn) bool) *conn {
	s.tb.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	for c := range s.conns {
		if c.pairing != nil && match(c) {
			return c
		}
	}
	s.tb.Fatal("watest: no connected client is waiting for that code")
	return nil
}

// identity is the public Signal key of an unpaired client.
func (c *conn) identity() []byte { return c.payload.GetDevicePairingData().GetEIdent() }

// approve signs the client's identity as the phone does. The link exists from here,
// because a client killed before its answer may have saved the pairing.
func (c *conn) approve(secret []byte) {
	s := c.server
	s.unlink()
	s.devicesLinked++
	s.link = newLink(s, 10+s.devicesLinked, c.noiseKey, c.payload.GetDevicePairingData())

	account := s.phone.identity
	c.pairing.details = encode(&waAdv.ADVDeviceIdentity{
		RawID:     new(uint32(s.nextSerial())),
		Timestamp: new(uint64(time.Now().Unix())),
		KeyIndex:  new(uint32(s.devicesLinked)),
	})
	toSign := slices.Concat(whatsmeow.AdvAccountSignaturePrefix, c.pairing.details, c.identity())
	signed := encode(&waAdv.ADVSignedDeviceIdentity{
		Details:             c.pairing.details,
		AccountSignatureKey: account.Pub[:],
		AccountSignature:    sign(account, toSign),
	})
	identity := encode(&waAdv.ADVSignedDeviceIdentityHMAC{Details: signed, HMAC: authenticate(secret, signed)})
	c.pairing.requestID = c.request(element("pair-success", nil,
		leaf("device-identity", identity),
		element("device", attrs{"jid": withDevice(s.phone.pn, s.link.lid.Device), "lid": s.link.lid}),
		element("platform", attrs{"name": "android"}),
	))
	if form, refreshes := shift(&s.faults.lateRefreshes); refreshes {
		c.sendRefresh(form)
	}
}

func authenticate(key, message []byte) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write(message)
	return mac.Sum(nil)
}

// finishPairing takes the client's answer to pair-success.
func (c *conn) finishPairing(answer node) error {
	s := c.server
	c.pairing.answered = true
	if refusal, refused := answer.GetOptionalChildByTag("error"); refused {
		s.link = nil
		// Any other code is the client's own choice, such as a wrong account.
		if textAttr(refusal, "code") == "401" {
			return fmt.Errorf("the client rejected the pairing: %s", textAttr(refusal, "text"))
		}
		return nil
	}

	var signed waAdv.ADVSignedDeviceIdentity
	if err := proto.Unmarshal(bytesAt(answer, "pair-device-sign", "device-identity"), &signed); err != nil {
		return fmt.Errorf("parse the signed device identity: %w", err)
	}
	message := slices.Concat(whatsmeow.AdvDeviceSignaturePrefix, c.pairing.details,
		c.identity(), s.phone.identity.Pub[:])
	signature := signed.GetDeviceSignature()
	if len(signature) != 64 || !ecc.VerifySignature(publicKey(c.identity()), message, [64]byte(signature)) {
		return errors.New("the client's pairing signature is wrong")
	}
	if s.faults.failAfterPairing {
		s.faults.failAfterPairing = false
		s.faults.upgrades = append(s.faults.upgrades, http.StatusServiceUnavailable)
	}
	c.send(element("stream:error", attrs{"code": "515"}))
	return nil
}
