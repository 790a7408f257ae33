package whatsapp

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/types"
	"go.mau.fi/whatsmeow/types/events"
)

var errPanicked = errors.New("the handler panicked")

// intake decides which stanzas WhatsApp is told have arrived. It redelivers the others on the next
// connection, and only then.
type intake struct {
	// mu is held during a delivery, which can outlast the socket that brought it.
	mu     sync.Mutex
	panics map[string]int
	// stalled refuses everything behind a failure, so that redelivery keeps the order.
	stalled atomic.Bool
	// delivered reports that the current connection has been of use.
	delivered atomic.Bool
}

// resume readies the intake for a new connection.
func (i *intake) resume() {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.stalled.Store(false)
}

func messageKey(info *types.MessageInfo) string { return info.SourceString() + " " + info.ID }

// deliverInOrder runs deliver for the stanza that key names, and reports whether to confirm it.
func (l *Link) deliverInOrder(key string, deliver func(context.Context) error) bool {
	l.intake.mu.Lock()
	defer l.intake.mu.Unlock()
	if l.intake.stalled.Load() {
		return false
	}
	ctx, cancel := context.WithTimeout(l.lifetime, l.timing.event)
	defer cancel()
	err := callWithRecover(ctx, deliver)
	if errors.Is(err, errPanicked) {
		if l.intake.panics[key]++; l.intake.panics[key] >= maxPanics {
			delete(l.intake.panics, key)
			l.log.Error("giving up on a message", "error", err)
			l.reportTrouble("One incoming message kept crashing Beckon and was skipped. The log has the details for a bug report.")
			return true
		}
	}
	if err != nil {
		l.stall(err)
		return false
	}
	l.intake.delivered.Store(true)
	return true
}

func (l *Link) stall(cause error) {
	if !l.intake.stalled.Swap(true) {
		l.log.Error("could not take a message; WhatsApp will deliver it again", "error", cause)
		raise(l.signals.stalled)
	}
}

// callWithRecover turns a panic into an error. The library would recover it too, but confirm the message.
func callWithRecover(ctx context.Context, call func(context.Context) error) (err error) {
	defer func() {
		switch value := recover().(type) {
		case nil:
		case runtime.Error:
			err = fmt.Errorf("%w: %w\n%s", errPanicked, value, debug.Stack())
		default: // The value could quote the message.
			err = fmt.Errorf("%w with a %T\n%s", errPanicked, value, debug.Stack())
		}
	}()
	return call(ctx)
}

func (l *Link) receive(ctx context.Context, client *whatsmeow.Client, event *events.Message) error {
	if notice := event.Message.GetProtocolMessage().GetHistorySyncNotification(); notice != nil {
		return l.announceSyncPart(ctx, event, notice)
	}
	message, err := converter{people: directoryOf(client.Store), secrets: client}.convert(ctx, event)
	switch {
	case err == nil:
		return l.events.Message(ctx, message)
	case errors.Is(err, errNoMessage):
		return nil
	case isStorageFault(err) || ctx.Err() != nil:
		return err
	default:
		l.log.Warn("skipping an edit, vote or comment that can't be decrypted", "original_unknown",
			errors.Is(err, whatsmeow.ErrOriginalMessageSecretNotFound))
		return nil
	}
}
