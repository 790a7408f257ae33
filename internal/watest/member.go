package watest

import (
	"encoding/binary"
	"fmt"

	"go.mau.fi/libsignal/ecc"
	"go.mau.fi/whatsmeow/types"
	"go.mau.fi/whatsmeow/util/keys"
)

const (
	memberDevice   = 3
	registrationID = 4242
)

// Member is a person on WhatsApp, with one device.
type Member struct {
	server       *Server
	name         string
	pn, lid      types.JID
	device       uint16
	identity     *keys.KeyPair
	signedPreKey *keys.PreKey
	direct       *Direct
}

// NewMember adds a person with a push name and an international phone number
// in bare digits. Their addresses reach the client with a device suffix.
func (s *Server) NewMember(name, phone string) *Member {
	s.tb.Helper()
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.members[phone] != nil {
		s.tb.Fatalf("watest: %s already has the number %s", s.members[phone].name, phone)
	}
	return s.addMember(name, phone, memberDevice)
}

func (s *Server) addMember(name, phone string, device uint16) *Member {
	m := &Member{
		server:   s,
		name:     name,
		pn:       types.NewJID(phone, types.DefaultUserServer),
		lid:      types.NewJID(fmt.Sprintf("2098765%08d", s.nextSerial()), types.HiddenUserServer),
		device:   device,
		identity: keys.NewKeyPair(),
	}
	m.signedPreKey = m.identity.CreateSignedPreKey(1)
	m.direct = &Direct{timeline: newTimeline(s, m.lid), with: m}
	s.members[m.pn.User], s.members[m.lid.User] = m, m
	return m
}

// Phone returns the account's own phone, named Owner. It is device 0, and what
// it sends reaches the client as from-me.
func (s *Server) Phone() *Member { return s.phone }

// Name returns the member's push name.
func (m *Member) Name() string { return m.name }

// PN returns the member's phone-number address, without a device.
func (m *Member) PN() types.JID { return m.pn }

// LID returns the member's hidden address, without a device.
func (m *Member) LID() types.JID { return m.lid }

// Direct returns the chat between the member and the account.
func (m *Member) Direct() *Direct { return m.direct }

func (m *Member) signalJID() types.JID { return withDevice(m.lid, m.device) }

func withDevice(jid types.JID, device uint16) types.JID {
	jid.Device = device
	return jid
}

// deviceList is the member's entry in a user query.
func (m *Member) deviceList() []node {
	devices := []node{element("device", attrs{"id": int(m.device)})}
	if m == m.server.phone {
		devices = append(devices, element("device", attrs{"id": int(m.server.link.lid.Device)}))
	}
	return []node{
		element("devices", nil, element("device-list", nil, devices...)),
		element("lid", attrs{"val": m.lid}),
	}
}

// keyBundle is what the client needs to start a session with the member.
func (m *Member) keyBundle() []node {
	return []node{
		leaf("registration", binary.BigEndian.AppendUint32(nil, registrationID)),
		leaf("type", []byte{ecc.DjbType}),
		leaf("identity", m.identity.Pub[:]),
		element("skey", nil,
			leaf("id", binary.BigEndian.AppendUint32(nil, m.signedPreKey.KeyID)[1:]),
			leaf("value", m.signedPreKey.Pub[:]),
			leaf("signature", m.signedPreKey.Signature[:]),
		),
	}
}
