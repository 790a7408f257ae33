package watest

import (
	"encoding/binary"
	"slices"

	"go.mau.fi/libsignal/ecc"
	"go.mau.fi/libsignal/keys/identity"
	"go.mau.fi/libsignal/keys/prekey"
	"go.mau.fi/libsignal/util/optional"
	"go.mau.fi/whatsmeow/proto/waE2E"
	"go.mau.fi/whatsmeow/proto/waWa6"
	"go.mau.fi/whatsmeow/types"
)

// link is the client as a linked device. It outlives connections, and holds
// all that must start afresh when the account is paired again.
type link struct {
	server       *Server
	lid          types.JID
	noiseKey     []byte
	registration *waWa6.ClientPayload_DevicePairingRegistrationData
	// isAdopted means that the client has sessions from another server, which no member here can read.
	isAdopted bool

	preKeys     []node
	seenPreKeys map[string]bool
	peers       map[*Member]*peer
	// opened remembers messages by their first ciphertext, because the client
	// repeats a frame after a drop and a ratchet opens it only once.
	opened map[string]*waE2E.Message

	unconfirmed map[stanzaKey][]*delivery
	sent        map[stanzaKey]*Sent
}

func newLink(
	s *Server, device uint16, noiseKey []byte, registration *waWa6.ClientPayload_DevicePairingRegistrationData,
) *link {
	return &link{
		server:       s,
		lid:          withDevice(s.phone.lid, device),
		noiseKey:     noiseKey,
		registration: registration,
		seenPreKeys:  map[string]bool{},
		peers:        map[*Member]*peer{},
		opened:       map[string]*waE2E.Message{},
		unconfirmed:  map[stanzaKey][]*delivery{},
		sent:         map[stanzaKey]*Sent{},
	}
}

// RequireFullPreKeyUpload makes a first login upload 812 prekeys, as it does
// to WhatsApp. That takes seconds, so by default the server claims to hold one
// already and the client uploads 50.
func (s *Server) RequireFullPreKeyUpload() { s.update(func() { s.fullPreKeys = true }) }

func (l *link) preKeyCount() int {
	if len(l.seenPreKeys) == 0 && !l.server.fullPreKeys {
		return 1
	}
	return len(l.preKeys)
}

// addPreKeys skips keys that it has seen: a client killed during an upload
// repeats it, and each key works once.
func (l *link) addPreKeys(list node) {
	for _, key := range list.GetChildren() {
		if value := string(bytesAt(key, "value")); !l.seenPreKeys[value] {
			l.seenPreKeys[value] = true
			l.preKeys = append(l.preKeys, key)
		}
	}
}

// takeBundle returns the keys for a new session with the client, with a
// one-time key while any is left.
func (l *link) takeBundle() *prekey.Bundle {
	oneTimeID, oneTime := optional.NewEmptyUint32(), ecc.ECPublicKeyable(nil)
	if key, ok := shift(&l.preKeys); ok {
		oneTimeID, oneTime = optional.NewOptionalUint32(keyID(bytesAt(key, "id"))), publicKey(bytesAt(key, "value"))
	}
	r := l.registration
	return prekey.NewBundle(binary.BigEndian.Uint32(r.GetERegid()), uint32(l.lid.Device),
		oneTimeID, keyID(r.GetESkeyID()), oneTime, publicKey(r.GetESkeyVal()), [64]byte(r.GetESkeySig()),
		identity.NewKey(publicKey(r.GetEIdent())))
}

func keyID(threeBytes []byte) uint32 {
	return binary.BigEndian.Uint32(slices.Concat([]byte{0}, threeBytes))
}

func publicKey(key []byte) ecc.ECPublicKeyable { return ecc.NewDjbECPublicKey([32]byte(key)) }
