package watest

import (
	"go.mau.fi/whatsmeow/proto/waWa6"
	"google.golang.org/protobuf/proto"
)

// Device is what the server learned of its client at pairing. It holds only public keys. As JSON, it lets a client's
// stored keys be used with a later server.
type Device struct {
	Number       uint16 `json:"number"`
	NoiseKey     []byte `json:"noise_key"`
	Registration []byte `json:"registration"`
}

// Device returns the linked device.
func (s *Server) Device() Device {
	s.tb.Helper()
	l := locked(s, func() *link { return s.link })
	if l == nil {
		s.tb.Fatal("watest: no device is linked")
	}
	registration, err := proto.Marshal(l.registration)
	if err != nil {
		s.tb.Fatalf("watest: encode the device's registration: %v", err)
	}
	return Device{Number: l.lid.Device, NoiseKey: l.noiseKey, Registration: registration}
}

// Adopt links a device that was paired with another server. The members have new keys here, so what the client
// posts is lost until the members of that chat have written to it.
func (s *Server) Adopt(device Device) {
	s.tb.Helper()
	registration := s.registrationOf(device)
	s.update(func() {
		s.link = newLink(s, device.Number, device.NoiseKey, registration)
		s.link.isAdopted = true
	})
}

func (s *Server) registrationOf(device Device) *waWa6.ClientPayload_DevicePairingRegistrationData {
	s.tb.Helper()
	var registration waWa6.ClientPayload_DevicePairingRegistrationData
	if err := proto.Unmarshal(device.Registration, &registration); err != nil {
		s.tb.Fatalf("watest: decode the device's registration: %v", err)
	}
	return &registration
}
