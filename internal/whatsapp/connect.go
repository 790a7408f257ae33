package whatsapp

import (
	"context"
	"errors"
	"fmt"
	"time"

	"beckon/internal/chat"
)

var (
	errDropped = errors.New("WhatsApp closed the connection")
	errSilent  = errors.New("WhatsApp did not answer in time")
	errStalled = errors.New("a message could not be stored")
	// errNoRoute marks a build that may not dial, which no retry can change.
	errNoRoute = errors.New("refusing to dial WhatsApp")
)

// connect dials until the link is logged in, is lost, or ctx ends.
func (l *Link) connect(ctx context.Context) error {
	if !l.Linked() {
		return notLinkedError()
	}
	if l.online.Load() && l.client.Load().IsConnected() {
		return nil
	}
	l.hangUp()
	l.report(chat.LinkStatus{State: chat.LinkConnecting})
	l.fetchVersionOnce(ctx)

	var last error
	for refreshed := false; ; {
		err := l.login(ctx)
		if err == nil {
			return nil
		}
		l.hangUp()
		lost, isLost := errors.AsType[*chat.LinkLostError](err)
		switch {
		case isLost && lost.State == chat.LinkOutdated && !refreshed:
			refreshed = true
			l.fetchVersion(ctx)
		case isLost:
			return l.recordLoss(lost)
		case errors.Is(err, errNoRoute):
			return err
		case ctx.Err() != nil:
			return fmt.Errorf("reach WhatsApp: %w", errors.Join(ctx.Err(), last))
		default:
			last = err
			l.log.Warn("could not connect to WhatsApp", "error", err)
			l.report(unreachableStatus())
			l.backOff(err)
		}
	}
}

// login makes one attempt, after the pause that earlier ones have earned.
func (l *Link) login(ctx context.Context) error {
	select {
	case <-time.After(l.redial.pause):
	case <-l.signals.hasten:
	case status := <-l.signals.lost:
		return &chat.LinkLostError{LinkStatus: status}
	case <-ctx.Done():
		return ctx.Err()
	}
	client := l.client.Load()
	if err := l.announceAccount(client); err != nil {
		return err
	}
	l.guardStores(client.Store)

	ctx, cancel := context.WithTimeoutCause(ctx, l.timing.login, errSilent)
	defer cancel()
	if err := l.dial(ctx); err != nil {
		return err
	}
	for {
		select {
		case <-l.signals.connected:
			// The library announces a login even if the socket went while it was finishing.
			if !client.IsConnected() {
				return errDropped
			}
			l.online.Store(true)
			l.redial.loggedInAt = time.Now()
			if err := stayUnavailable(ctx, client); err != nil {
				l.log.Warn("could not set the presence", "error", err)
			}
			return nil
		case <-l.signals.dropped:
			if !client.IsConnected() {
				return errDropped
			}
		case <-l.signals.broken:
			return errDropped
		case status := <-l.signals.lost:
			return &chat.LinkLostError{LinkStatus: status}
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

// dial opens a socket. ctx bounds only the opening: the library closes a socket when the context
// that it was dialled with ends, so that one must be another.
func (l *Link) dial(ctx context.Context) error {
	// Logging in would knock out the node that has taken over.
	if err := l.hold.Confirm(); err != nil {
		return err
	}
	l.redial.opened = false
	l.intake.resume()
	l.signals.reset()
	socket, cancel := context.WithCancel(l.lifetime)
	l.cancelSocket = cancel
	defer context.AfterFunc(ctx, cancel)()

	// The library's handshake waits for its own timeout whatever the context says.
	dialled := make(chan error, 1)
	client := l.client.Load()
	go func() { dialled <- client.ConnectContext(socket) }()
	select {
	case err := <-dialled:
		if err != nil {
			return fmt.Errorf("dial: %w", err)
		}
		l.redial.opened = true
		return nil
	case <-ctx.Done():
		cancel()
		return context.Cause(ctx)
	}
}

// hangUp closes the socket, if there is one.
func (l *Link) hangUp() {
	l.online.Store(false)
	if l.redial.opened {
		l.client.Load().Disconnect()
	}
	l.cancelSocket()
}

// recordLoss records a loss and returns it. After a logout it erases the keys first: the library does so
// on another goroutine, which an exit could overtake.
func (l *Link) recordLoss(lost *chat.LinkLostError) error {
	l.hangUp()
	if lost.State == chat.LinkLoggedOut {
		if err := l.erasePairing(); err != nil {
			l.log.Error("could not erase the keys of the unlinked device", "error", err)
		}
	}
	l.report(lost.LinkStatus)
	return lost
}

// erasePairing erases the pairing and readies the link for a new one.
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

// Hasten ends the pause before the next dial, for when what made the last connections fail has been mended.
func (l *Link) Hasten() {
	if !l.online.Load() {
		raise(l.signals.hasten)
	}
}
