package whatsapp

import (
	"context"
	"errors"
	"fmt"

	"go.mau.fi/whatsmeow"

	"beckon/internal/chat"
)

// report tells Events of a change of state.
func (l *Link) report(status chat.LinkStatus) {
	if status == l.status {
		return
	}
	if err := l.hold.Confirm(); err != nil {
		// Another node may have taken over, and its status must not be overwritten.
		return
	}
	l.status = status
	l.callEventsOnce("the link's state", func(ctx context.Context) error { return l.events.Status(ctx, status) })
}

// reportStopped reports that the link has stopped, unless it was lost. The status then keeps the cause of the loss.
func (l *Link) reportStopped() {
	if l.status.State == chat.LinkConnecting || l.status.State == chat.LinkConnected {
		l.report(chat.LinkStatus{State: chat.LinkStopped})
	}
}

func (l *Link) reportTrouble(text string) {
	l.callEventsOnce("a warning", func(ctx context.Context) error { return l.events.Trouble(ctx, text) })
}

// callEventsOnce calls a method of Events, even while the link is closing. Nothing will repeat the call,
// so a failure is only logged.
func (l *Link) callEventsOnce(what string, call func(context.Context) error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(l.lifetime), l.timing.event)
	defer cancel()
	if err := call(ctx); err != nil {
		l.log.Error("could not record "+what, "error", err)
	}
}

func (l *Link) announceAccount(client *whatsmeow.Client) error {
	ctx, cancel := context.WithTimeout(l.lifetime, l.timing.event)
	defer cancel()
	if err := l.events.Account(ctx, directoryOf(client.Store).self(ctx)); err != nil {
		return fmt.Errorf("record the account: %w", err)
	}
	return nil
}

// handleAccountRename passes on the account's display name, which arrives some time after pairing.
func (l *Link) handleAccountRename(client *whatsmeow.Client) {
	if err := l.announceAccount(client); err != nil {
		l.log.Error("could not pass on the account's name", "error", err)
	}
	ctx, cancel := context.WithTimeout(l.lifetime, l.timing.query)
	defer cancel()
	if err := stayUnavailable(ctx, client); err != nil {
		l.log.Warn("could not set the presence", "error", err)
	}
}

func isLinkLost(err error) bool {
	_, lost := errors.AsType[*chat.LinkLostError](err)
	return lost
}
