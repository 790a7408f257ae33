package whatsapp

import (
	"fmt"
	"time"

	"go.mau.fi/whatsmeow/types/events"

	"beckon/internal/chat"
)

func notLinkedError() error {
	return &chat.LinkLostError{LinkStatus: chat.LinkStatus{
		State:  chat.LinkUnlinked,
		Cause:  "No WhatsApp account is linked.",
		Remedy: `Run "beckon login" to link one.`,
	}}
}

// unreachableStatus is the status between a failed attempt to connect and the next.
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
				State: chat.LinkLoggedOut,
				Cause: fmt.Sprintf("WhatsApp unlinked this device (code %d): "+
					"the account may be locked, banned or on a new phone.", event.Reason),
				Remedy: `History is kept; open WhatsApp on the phone to see, ` +
					`then run "beckon login" to link again, or "beckon setup" to do so in a browser.`,
			}
		}
		return chat.LinkStatus{
			State:  chat.LinkLoggedOut,
			Cause:  "WhatsApp unlinked this device.",
			Remedy: `History is kept; run "beckon login" to link again, or "beckon setup" to do so in a browser.`,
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
