package watest

import "go.mau.fi/whatsmeow/util/keys"

// FreshLink is all that a server knows of a client that has paired and has exchanged no message. Unlike an adopted
// Device, such a client has no sessions, so a copy of its files works fully with any server that resumes the link.
type FreshLink struct {
	Device Device
	// PhoneKey is the private key that signed the device. The client has stored its public half.
	PhoneKey [32]byte
	PreKeys  []PreKey
}

// PreKey is a one-time key that the client has uploaded.
type PreKey struct {
	ID, Value []byte
}

// FreshLink returns the link. It fails the test if a message has passed.
func (s *Server) FreshLink() FreshLink {
	s.tb.Helper()
	fresh := FreshLink{Device: s.Device()}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.link.peers) > 0 {
		s.tb.Fatal("watest: the link has carried messages already")
	}
	fresh.PhoneKey = *s.phone.identity.Priv
	for _, key := range s.link.preKeys {
		fresh.PreKeys = append(fresh.PreKeys, PreKey{ID: bytesAt(key, "id"), Value: bytesAt(key, "value")})
	}
	return fresh
}

// ResumeLink has the server go on as if the client had just paired with it.
func (s *Server) ResumeLink(fresh FreshLink) {
	s.tb.Helper()
	registration := s.registrationOf(fresh.Device)
	var preKeys []node
	for _, key := range fresh.PreKeys {
		preKeys = append(preKeys, element("key", nil, leaf("id", key.ID), leaf("value", key.Value)))
	}
	s.update(func() {
		s.phone.identity = keys.NewKeyPairFromPrivateKey(fresh.PhoneKey)
		s.phone.signedPreKey = s.phone.identity.CreateSignedPreKey(1)
		s.devicesLinked++
		s.link = newLink(s, fresh.Device.Number, fresh.Device.NoiseKey, registration)
		s.link.addPreKeys(element("list", nil, preKeys...))
	})
}
