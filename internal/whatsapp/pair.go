package whatsapp

import (
	"context"
	"errors"
	"fmt"
	"time"

	"beckon/internal/chat"
)

// Pair links an account: by a code if phone holds its number's digits, else by QR. It returns once
// the phone's first sync has gone quiet and Rooms is delivered. The connection stays up until Close,
// and Run may follow. After an error, Linked tells whether the pairing itself was made.
func (l *Link) Pair(ctx context.Context, phone string, ui chat.Pairing) error {
	ctx, done := l.beginOperation(ctx)
	defer done()
	if l.Linked() {
		return errors.New(`an account is already linked; run "beckon logout" first to link another`)
	}
	l.fetchVersionOnce(ctx)
	err := l.register(ctx, phone, ui)
	if lost, isLost := errors.AsType[*chat.LinkLostError](err); isLost && lost.State == chat.LinkOutdated {
		l.hangUp()
		l.fetchVersion(ctx)
		err = l.register(ctx, phone, ui)
	}
	if err != nil {
		return errors.Join(err, l.erasePairing())
	}
	l.linked.Store(true)
	l.phoneSeen(time.Now())

	if err := l.finishFirstSync(ctx); err != nil {
		if isLinkLost(err) {
			return err
		}
		return fmt.Errorf(`the device is linked, but its first sync did not finish; `+
			`run "beckon start" to go on: %w`, err)
	}
	l.report(chat.LinkStatus{State: chat.LinkConnected})
	return nil
}

// finishFirstSync makes the first login, and stays for the keys and names that the phone sends only once.
func (l *Link) finishFirstSync(ctx context.Context) error {
	// WhatsApp asks for a new connection once it has recorded the pairing.
	select {
	case <-l.signals.broken:
	case <-time.After(l.timing.restart):
	case <-ctx.Done():
		return ctx.Err()
	}
	if err := l.connectWithin(ctx, 2*l.timing.login); err != nil {
		return err
	}
	if err := awaitQuiet(ctx, l.signals.syncing, l.timing.quiet, l.timing.maxFirstSync); err != nil {
		return err
	}
	// The socket may have dropped meanwhile.
	if err := l.connectWithin(ctx, l.timing.login); err != nil {
		return err
	}
	return l.listRooms(ctx)
}

func (l *Link) connectWithin(ctx context.Context, limit time.Duration) error {
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	return l.connect(ctx)
}
