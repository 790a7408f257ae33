package whatsapp

import (
	"context"
	"errors"

	"beckon/internal/chat"
)

// Logout unlinks the device and erases its keys. If WhatsApp can't be told, the keys are still erased,
// and the error says how to finish on the phone. The keys are kept only if ctx is cancelled.
func (l *Link) Logout(ctx context.Context) error {
	ctx, done := l.beginOperation(ctx)
	defer done()
	if !l.Linked() {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, l.timing.logout)
	defer cancel()
	sendErr := l.sendLogout(ctx)
	if errors.Is(sendErr, context.Canceled) {
		return sendErr
	}
	// Connecting may have shown that the phone had unlinked this device before.
	alreadyUnlinked := !l.Linked()
	if err := l.erasePairing(); err != nil {
		return err
	}
	l.report(chat.LinkStatus{State: chat.LinkUnlinked})
	if alreadyUnlinked {
		return nil
	}
	if sendErr != nil {
		l.log.Warn("could not tell WhatsApp of the logout", "error", sendErr)
		return errors.New("the keys on this computer are erased, but WhatsApp could not be reached; " +
			"on the phone, open Settings > Linked devices and log this device out")
	}
	return nil
}

func (l *Link) sendLogout(ctx context.Context) error {
	if err := l.connect(ctx); err != nil {
		return err
	}
	return l.client.Load().Logout(ctx)
}

// erasePairing erases the keys and the cached rooms, and leaves the link ready to pair again.
func (l *Link) erasePairing() error {
	l.hangUp()
	l.client.Load().RemoveEventHandlers()
	err := l.keys.erase(context.WithoutCancel(l.lifetime))
	l.useDevice(l.keys.container.NewDevice())
	l.rooms.clear()
	l.redial = redial{}
	drain(l.signals.lost)
	return err
}
