package whatsapp

import (
	"context"
	"fmt"
	"time"

	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/types/events"

	"beckon/internal/chat"
)

// report tells Events of a change of state.
func (l *Link) report(status chat.LinkStatus) {
	// The record belongs to whichever node has taken over.
	if status == l.status || l.hold.Confirm() != nil {
		return
	}
	l.status = status
	l.callEventsOnce("the link's state", func(ctx context.Context) error { return l.events.Status(ctx, status) })
}

// reportStopped leaves the cause of a loss standing.
func (l *Link) reportStopped() {
	if l.status.State == chat.LinkConnecting || l.status.State == chat.LinkConnected {
		l.report(chat.LinkStatus{State: chat.LinkStopped})
	}
}

func (l *Link) reportTrouble(text string) {
	l.callEventsOnce("a warning", func(ctx context.Context) error { return l.events.Trouble(ctx, text) })
}

// callEventsOnce makes a call of Events that can't be repeated, even while the link is closing.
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

func notLinkedError() error {
	return &chat.LinkLostError{LinkStatus: chat.LinkStatus{
		State:  chat.LinkUnlinked,
		Cause:  "No WhatsApp account is linked.",
		Remedy: `Run "beckon login" to link one.`,
	}}
}

func unreachableStatus() chat.LinkStatus {
	return chat.LinkStatus{
		State:  chat.LinkConnecting,
		Cause:  "The last attempt to connect to WhatsApp failed.",
		Remedy: "Beckon keeps trying; if it goes on, check the network, the clock and the log.",
	}
}

// lossOf explains an event after which reconnecting would not help.
func lossOf(event events.PermanentDisconnect) chat.LinkStatus {
	switch event := event.(type) {
	case *events.LoggedOut:
		if event.Reason != events.ConnectFailureLoggedOut {
			return chat.LinkStatus{
				State:  chat.LinkLoggedOut,
				Cause:  fmt.Sprintf("WhatsApp unlinked this device (code %d): the account may be locked, banned or on a new phone.", event.Reason),
				Remedy: `History is kept; open WhatsApp on the phone to see, then run "beckon login" to link again.`,
			}
		}
		return chat.LinkStatus{
			State:  chat.LinkLoggedOut,
			Cause:  "WhatsApp unlinked this device.",
			Remedy: `History is kept; run "beckon login" to link again.`,
		}
	case *events.TemporaryBan:
		length := "for a time"
		if event.Expire > 0 {
			length = "until " + timestamp(time.Now().Add(event.Expire))
		}
		return chat.LinkStatus{
			State:  chat.LinkBanned,
			Cause:  fmt.Sprintf("WhatsApp has banned this account %s (%s).", length, event.Code),
			Remedy: `The link is kept; wait for the ban to end, then run "beckon start".`,
		}
	case *events.StreamReplaced:
		return chat.LinkStatus{
			State:  chat.LinkReplaced,
			Cause:  "Another program connected with this device's keys and replaced this connection.",
			Remedy: `Stop whatever runs on a copy of this data folder, then run "beckon start".`,
		}
	case *events.ClientOutdated:
		return chat.LinkStatus{
			State:  chat.LinkOutdated,
			Cause:  "WhatsApp refuses this version of Beckon as outdated (code 405).",
			Remedy: `Update Beckon, then run "beckon start"; an existing link is kept, so don't log out.`,
		}
	default:
		return chat.LinkStatus{
			State:  chat.LinkRefused,
			Cause:  fmt.Sprintf("WhatsApp refused the connection (%s).", event.PermanentDisconnectDescription()),
			Remedy: `Run "beckon start" again later; if it is still refused, update Beckon.`,
		}
	}
}

func restrictionText(event *events.NotifyAccountReachoutTimelock) string {
	length := "for now"
	if ends := event.TimeEnforcementEnds.Time; !ends.IsZero() {
		length = "until " + timestamp(ends)
	}
	return "WhatsApp has restricted this account from starting new chats " + length +
		`. A ban can follow; open WhatsApp on the phone for details, and consider "beckon off".`
}

func timestamp(t time.Time) string { return t.UTC().Format("2006-01-02 15:04 UTC") }
