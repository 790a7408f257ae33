package whatsapp

import (
	"context"
	"errors"
	"time"

	"beckon/internal/chat"
)

// Run connects if need be and stays connected. It returns nil when ctx ends, and leaves the socket
// up until Close so that typing can still be cleared. A cause that reconnecting can't mend is a
// *chat.LinkLostError.
func (l *Link) Run(ctx context.Context) error {
	ctx, done := l.beginOperation(ctx)
	defer done()
	defer l.reportStopped()
	for {
		err := l.connectAndWatch(ctx)
		if isLinkLost(err) || errors.Is(err, errNoRoute) {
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

// connectAndWatch runs one connection from start to end, and returns the reason why it ended.
func (l *Link) connectAndWatch(ctx context.Context) error {
	if err := l.connect(ctx); err != nil {
		return err
	}
	return l.watchConnection(ctx)
}

// watchConnection keeps the list of rooms current until the connection must end, and returns the reason.
func (l *Link) watchConnection(ctx context.Context) error {
	client := l.client.Load()
	watchdog := time.NewTicker(l.timing.watchdog)
	defer watchdog.Stop()

	// The rooms are listed before "connected" is reported, so that the first send knows each group's
	// current timer for disappearing messages.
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
				// The next login is refused for the same reason, and connect then tries a newer version.
				return errDropped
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
