package whatsapp

import (
	"context"
	"testing"

	"go.mau.fi/whatsmeow/store"
	"go.mau.fi/whatsmeow/types"
	walog "go.mau.fi/whatsmeow/util/log"

	"beckon/internal/chat"
)

// heldMessage stops the library after it has decrypted a message and before it calls any handler,
// which is where it stores the message's secret. It also sees both ways in which the library then ends.
type heldMessage struct {
	store.MsgSecretStore
	store.EventBuffer
	walog.Logger
	decrypted, resume, finished chan struct{}
}

func (h heldMessage) PutMessageSecret(context.Context, types.JID, types.JID, types.MessageID, []byte) error {
	raise(h.decrypted)
	<-h.resume
	return nil
}

func (h heldMessage) ClearBufferedEventPlaintext(ctx context.Context, hash [32]byte) error {
	defer raise(h.finished)
	return h.EventBuffer.ClearBufferedEventPlaintext(ctx, hash)
}

func (h heldMessage) Warnf(format string, _ ...any) {
	if format == "Handler for %s failed" {
		raise(h.finished)
	}
}

func TestAMessageInMidDecryptionSurvivesClose(t *testing.T) {
	r := newRig(t).pair()
	r.restart()
	client := r.link.client.Load()
	held := heldMessage{
		MsgSecretStore: client.Store.MsgSecrets, EventBuffer: client.Store.EventBuffer, Logger: client.Log,
		decrypted: make(chan struct{}, 1), resume: make(chan struct{}), finished: make(chan struct{}, 1),
	}
	client.Store.MsgSecrets, client.Store.EventBuffer, client.Log = held, held, held
	r.must(r.link.Sync(t.Context()))
	r.dana.Says(r.dana.Direct(), "in mid-decryption")
	next(t, held.decrypted)

	// Close reports the stop after it has let go of the handler, and before it closes the key file.
	r.onStatus.Store(new(func(chat.LinkStatus) {
		close(held.resume)
		next(t, held.finished)
	}))
	r.must(r.link.Close())
	r.onStatus.Store(nil)
	select {
	case <-held.resume:
	default:
		t.Fatal("Close reported no stop, so the message was never let go")
	}

	r.restart()
	r.dana.Says(r.dana.Direct(), "afterwards")
	r.run()
	r.hears("in mid-decryption", "afterwards")
}
