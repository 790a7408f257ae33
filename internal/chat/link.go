package chat

import "errors"

// ErrOffline means that the link is not up yet, or is down for now. Trying again may work once it is up.
var ErrOffline = errors.New("not connected to WhatsApp")

// LinkState is how the linked device stands with WhatsApp. The values are part of the stored format.
type LinkState string

// The states of the link. From LinkLoggedOut on, each needs a person to act.
const (
	LinkUnlinked   LinkState = "unlinked"
	LinkStopped    LinkState = "stopped"
	LinkConnecting LinkState = "connecting"
	LinkConnected  LinkState = "connected"
	LinkLoggedOut  LinkState = "logged_out"
	LinkBanned     LinkState = "banned"
	LinkReplaced   LinkState = "replaced"
	LinkOutdated   LinkState = "outdated"
	LinkRefused    LinkState = "refused"
)

// LinkStatus is a LinkState with what a person needs to know about it.
type LinkStatus struct {
	State LinkState
	// Cause and Remedy are whole sentences, and empty while all is well.
	Cause  string
	Remedy string
}

// LinkLostError ends a run for a cause that reconnecting can't mend.
type LinkLostError struct{ LinkStatus }

func (e *LinkLostError) Error() string { return e.Cause + " " + e.Remedy }
