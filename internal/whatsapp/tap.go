package whatsapp

import (
	"go.mau.fi/whatsmeow"
	"go.mau.fi/whatsmeow/binary"
	walog "go.mau.fi/whatsmeow/util/log"
)

// clientTap is the logger of one client. The library has no hook for the stanzas that it reads, nor an
// event for a notification that it doesn't know, but it passes both to its debug log and waits for the
// call to return. The tap acts on them there, and logs nothing of them.
type clientTap struct {
	libraryLog
	link   *Link
	client *whatsmeow.Client
}

// Debugf gets an unknown notification on the goroutine that handles stanzas, before it is acknowledged.
func (t *clientTap) Debugf(format string, args ...any) {
	isUnknownNotification := format == "Unhandled notification with type %s" && len(args) == 1
	if isUnknownNotification && args[0] == refreshNotification {
		t.link.replacePairingSecret(t.client)
	}
}

func (t *clientTap) Sub(module string) walog.Logger {
	if module == "Recv" {
		return stanzaTap{libraryLog: t.libraryLog, parent: t}
	}
	return t.libraryLog
}

// stanzaTap gets each stanza on the goroutine that reads the socket, before the library looks at it.
type stanzaTap struct {
	libraryLog
	parent *clientTap
}

func (t stanzaTap) Debugf(_ string, args ...any) {
	for _, arg := range args {
		stanza, isStanza := arg.(*binary.Node)
		if !isStanza {
			continue
		}
		if reliesOnPairingSecret(stanza) {
			t.parent.link.pairingSecret.setReplaceable(false)
		}
		if isResponse(stanza) {
			takeResponse(t.parent.client, stanza)
		}
	}
}
