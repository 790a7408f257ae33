package whatsapp

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"go.mau.fi/whatsmeow/store"
	"go.mau.fi/whatsmeow/types"
	"modernc.org/sqlite"

	"beckon/internal/postgres"
)

// guardStores wraps the device's stores in the guarded ones of this file. It runs before each login,
// because pairing replaces the stores.
func (l *Link) guardStores(device *store.Device) {
	if _, guarded := device.EventBuffer.(guardedBuffer); guarded {
		return
	}
	buffer := guardedBuffer{device.EventBuffer, l}
	keys := guardedKeys{device.SenderKeys, device.MsgSecrets, buffer}
	device.EventBuffer = buffer
	device.SenderKeys = keys
	device.MsgSecrets = keys
	device.Contacts = &guardedContacts{ContactStore: device.Contacts}
}

func isStorageFault(err error) bool {
	_, fromSQLite := errors.AsType[*sqlite.Error](err)
	return fromSQLite || postgres.IsFault(err)
}

// guardedBuffer stands between the library and its event buffer. The library takes a failure to
// write the key file for a bad ciphertext and acknowledges the message, so a full disk would lose it.
type guardedBuffer struct {
	store.EventBuffer
	link *Link
}

// errWithheld leaves a message unacknowledged. It wraps context.Canceled, because that is the only error
// after which the library sends no acknowledgement.
var errWithheld = fmt.Errorf("left for the next connection: %w", context.Canceled)

func (b guardedBuffer) GetBufferedEvent(ctx context.Context, hash [32]byte) (*store.BufferedEvent, error) {
	// A node that has lost its hold leaves the messages that are still in its socket for the next holder.
	if b.link.intake.stalled.Load() || !b.link.hold.Held() {
		return nil, errWithheld
	}
	event, err := b.EventBuffer.GetBufferedEvent(ctx, hash)
	return event, b.withholdOnFault(ctx, err)
}

func (b guardedBuffer) DoDecryptionTxn(ctx context.Context, decrypt func(context.Context) error) error {
	err := b.link.keys.writeBeforeNextSync(ctx, func(ctx context.Context) error {
		return b.EventBuffer.DoDecryptionTxn(ctx, decrypt)
	})
	return b.withholdOnFault(ctx, err)
}

// ClearBufferedEventPlaintext erases the text even if the socket has gone meanwhile.
func (b guardedBuffer) ClearBufferedEventPlaintext(ctx context.Context, hash [32]byte) error {
	defer raise(b.link.keys.dirty)
	return b.withholdOnFault(ctx, b.EventBuffer.ClearBufferedEventPlaintext(context.WithoutCancel(ctx), hash))
}

// withholdOnFault stalls the intake and returns errWithheld if err is a failure of the database, or if this
// node has lost its hold. Any other error, such as a bad ciphertext, is returned as it is.
func (b guardedBuffer) withholdOnFault(ctx context.Context, err error) error {
	if err == nil {
		return nil
	}
	if ctx.Err() != nil {
		return err
	}
	if isStorageFault(err) || b.link.hold.Confirm() != nil {
		b.link.stall(err)
		return errWithheld
	}
	return err
}

// guardedKeys stores the keys that arrive inside a message, which decrypt the sender's next messages and any
// edits and votes. The library only logs a failure to store them, and never decrypts that message again.
type guardedKeys struct {
	store.SenderKeyStore
	store.MsgSecretStore
	buffer guardedBuffer
}

// guardAccess runs a read or write of the keys to its end, even if the socket closes. It withholds
// the message if the database fails.
func (k guardedKeys) guardAccess(ctx context.Context, access func(context.Context) error) error {
	// A node that wakes from a pause could overwrite the new holder's key with an old one.
	if !k.buffer.link.hold.Held() {
		return errWithheld
	}
	ctx = context.WithoutCancel(ctx)
	return k.buffer.withholdOnFault(ctx, access(ctx))
}

func (k guardedKeys) GetSenderKey(ctx context.Context, group, user string) (key []byte, err error) {
	err = k.guardAccess(ctx, func(ctx context.Context) (err error) {
		key, err = k.SenderKeyStore.GetSenderKey(ctx, group, user)
		return err
	})
	return key, err
}

func (k guardedKeys) PutSenderKey(ctx context.Context, group, user string, key []byte) error {
	return k.guardAccess(ctx, func(ctx context.Context) error {
		return k.SenderKeyStore.PutSenderKey(ctx, group, user, key)
	})
}

func (k guardedKeys) PutMessageSecret(
	ctx context.Context, chat, sender types.JID, id types.MessageID, secret []byte,
) error {
	put := func(ctx context.Context) error {
		return k.MsgSecretStore.PutMessageSecret(ctx, chat, sender, id, secret)
	}
	return k.guardAccess(ctx, func(ctx context.Context) error {
		return k.buffer.link.keys.writeBeforeNextSync(ctx, put)
	})
}

// guardedContacts makes reading a contact safe. The library copies it after letting go of its own
// lock, while each incoming message has another goroutine write the sender's name.
type guardedContacts struct {
	store.ContactStore
	mu sync.Mutex
}

func (c *guardedContacts) GetContact(ctx context.Context, user types.JID) (types.ContactInfo, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.ContactStore.GetContact(ctx, user)
}

func (c *guardedContacts) PutPushName(ctx context.Context, user types.JID, name string) (bool, string, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.ContactStore.PutPushName(ctx, user, name)
}

func (c *guardedContacts) PutBusinessName(ctx context.Context, user types.JID, name string) (bool, string, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.ContactStore.PutBusinessName(ctx, user, name)
}

func (c *guardedContacts) PutContactName(ctx context.Context, user types.JID, first, full string) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.ContactStore.PutContactName(ctx, user, first, full)
}
