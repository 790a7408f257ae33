package watest

import (
	"context"

	"go.mau.fi/whatsmeow/store"
)

// keyStore keeps a member's Signal state in memory, and trusts any identity.
type keyStore struct {
	store.NoopStore
	sessions   map[string][]byte
	senderKeys map[[2]string][]byte
}

// newSignalStore returns what libsignal needs to act as m.
func newSignalStore(m *Member) *store.Device {
	state := &keyStore{sessions: map[string][]byte{}, senderKeys: map[[2]string][]byte{}}
	return &store.Device{
		IdentityKey:    m.identity,
		SignedPreKey:   m.signedPreKey,
		RegistrationID: registrationID,
		Identities:     state,
		Sessions:       state,
		PreKeys:        state,
		SenderKeys:     state,
	}
}

func (*keyStore) PutIdentity(context.Context, string, [32]byte) error { return nil }

func (*keyStore) IsTrustedIdentity(context.Context, string, [32]byte) (bool, error) { return true, nil }

func (k *keyStore) GetSession(_ context.Context, address string) ([]byte, error) {
	return k.sessions[address], nil
}

func (k *keyStore) HasSession(_ context.Context, address string) (bool, error) {
	return k.sessions[address] != nil, nil
}

func (k *keyStore) PutSession(_ context.Context, address string, session []byte) error {
	k.sessions[address] = session
	return nil
}

func (k *keyStore) GetSenderKey(_ context.Context, group, user string) ([]byte, error) {
	return k.senderKeys[[2]string{group, user}], nil
}

func (k *keyStore) PutSenderKey(_ context.Context, group, user string, key []byte) error {
	k.senderKeys[[2]string{group, user}] = key
	return nil
}
