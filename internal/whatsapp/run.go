package whatsapp

import (
	"context"
	"errors"
	"fmt"
	"time"

	"beckon/internal/chat"
)

// redial is what recent connections say about when to make the next.
type redial struct {
	pause time.Duration
	// failures counts the attempts since the last connection that was of use.
	failures int
	// shortLived counts those of them that reached WhatsApp.
	shortLived int
	// opened reports whether the latest dial gave a socket.
	opened bool
	// loggedInAt is when the latest connection logged in, or zero.
	loggedInAt time.Time
}

// Run connects if need be and stays connected. It returns nil when ctx ends, and leaves the socket
// up until Close so that typing can still be cleared. A cause that reconnecting can't mend is a
// *chat.LinkLostError.
func (l *Link) Run(ctx context.Context) error {
	ctx, done := l.beginOperation(ctx)
	defer done()
	defer l.reportStopped()
	for {
		err := l.connect(ctx)
		if err == nil {
			err = l.watchConnection(ctx)
		}
		if _, lost := errors.AsType[*chat.LinkLostError](err); lost || errors.Is(err, errNoRoute) {
			return err
		}
		if ctx.Err() != nil {
			return nil
		}
		l.log.Info("reconnecting to WhatsApp", "cause", err)
		l.hangUp()
		l.backOff(err)
	}
}

// watchConnection tends a connection, and returns the reason to end it.
func (l *Link) watchConnection(ctx context.Context) error {
	client := l.client.Load()
	watchdog := time.NewTicker(l.timing.watchdog)
	defer watchdog.Stop()

	// The list comes first so that whoever sends on hearing "connected" knows the current timers.
	var roomsDue <-chan time.Time
	if l.status.State != chat.LinkConnected {
		roomsDue = l.listRoomsIfDue(ctx)
	}
	if l.online.Load() && client.IsConnected() {
		l.report(chat.LinkStatus{State: chat.LinkConnected})
	}
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case status := <-l.signals.lost:
			if status.State == chat.LinkOutdated {
				return errDropped // The next login meets it too, and tries a newer version.
			}
			return l.recordLoss(&chat.LinkLostError{LinkStatus: status})
		case <-l.signals.stalled:
			return errStalled
		case <-l.signals.broken:
			return errSilent
		case <-l.signals.roomsStale:
			roomsDue = l.listRoomsIfDue(ctx)
		case <-roomsDue:
			roomsDue = l.listRoomsIfDue(ctx)
		case <-l.signals.dropped:
		case <-watchdog.C:
		}
		if !client.IsConnected() {
			return errDropped
		}
	}
}

// backOff sets the pause before the next dial, after a connection or an attempt ended for cause.
func (l *Link) backOff(cause error) {
	r := &l.redial
	stalled := errors.Is(cause, errStalled)
	lasted := !r.loggedInAt.IsZero() && time.Since(r.loggedInAt) >= l.timing.healthy
	delivered := l.intake.delivered.Swap(false)
	if lasted || delivered && !stalled {
		*r = redial{pause: l.timing.pause(0)}
		return
	}
	reached := r.opened
	*r = redial{pause: l.timing.pause(r.failures + 1), failures: r.failures + 1, shortLived: r.shortLived}
	if !reached {
		return
	}
	if r.shortLived++; r.shortLived != troubleAfter {
		return
	}
	if stalled {
		l.reportTrouble("Incoming messages can't be stored. WhatsApp keeps them and Beckon keeps trying; check the free disk space and the log.")
		return
	}
	// A refusal that is followed at once by a close can be lost, and then looks like a plain drop.
	l.reportTrouble(fmt.Sprintf("WhatsApp closed %d connections in a row soon after they opened. Beckon keeps trying; "+
		"if it goes on, check the network, the clock, and Linked devices on the phone.", troubleAfter))
}

// Sync connects, delivers Rooms and returns. It keeps trying until ctx ends.
func (l *Link) Sync(ctx context.Context) error {
	ctx, done := l.beginOperation(ctx)
	defer done()
	if err := l.connect(ctx); err != nil {
		return err
	}
	if err := l.listRooms(ctx); err != nil {
		return err
	}
	l.report(chat.LinkStatus{State: chat.LinkConnected})
	return nil
}

// Logout unlinks the device and erases its keys. If WhatsApp can't be told, the keys go all the same
// and the error says how to finish on the phone. Only cancelling ctx leaves them.
func (l *Link) Logout(ctx context.Context) error {
	ctx, done := l.beginOperation(ctx)
	defer done()
	if !l.Linked() {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, l.timing.logout)
	defer cancel()
	untold := l.connect(ctx)
	if untold == nil {
		untold = l.client.Load().Logout(ctx)
	}
	if errors.Is(untold, context.Canceled) {
		return untold
	}
	alreadyUnlinked := !l.Linked()
	if err := l.erasePairing(); err != nil {
		return err
	}
	l.report(chat.LinkStatus{State: chat.LinkUnlinked})
	if untold == nil || alreadyUnlinked {
		return nil
	}
	l.log.Warn("could not tell WhatsApp of the logout", "error", untold)
	return errors.New("the keys on this computer are erased, but WhatsApp could not be reached; " +
		"on the phone, open Settings > Linked devices and log this device out")
}
