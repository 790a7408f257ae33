package whatsapp

import (
	"errors"
	"fmt"
	"time"
)

// redial records how recent connections went, which decides when to dial again.
type redial struct {
	// pause is the wait before the next dial.
	pause time.Duration
	// failures counts the attempts since the last connection that lasted or delivered something.
	failures int
	// shortLived counts the failures that did reach WhatsApp.
	shortLived int
	// opened reports whether the latest dial gave a socket.
	opened bool
	// loggedInAt is when the latest connection logged in, or zero.
	loggedInAt time.Time
}

// backOff sets the pause before the next dial, after a connection or an attempt ended for cause.
func (l *Link) backOff(cause error) {
	previous := l.redial
	stalled := errors.Is(cause, errStalled)
	lasted := !previous.loggedInAt.IsZero() && time.Since(previous.loggedInAt) >= l.timing.healthy
	delivered := l.intake.delivered.Swap(false)
	if lasted || (delivered && !stalled) {
		l.redial = redial{pause: l.timing.pause(0)}
		return
	}
	failures := previous.failures + 1
	l.redial = redial{pause: l.timing.pause(failures), failures: failures, shortLived: previous.shortLived}
	if !previous.opened {
		return
	}
	l.redial.shortLived++
	if l.redial.shortLived == troubleAfter {
		l.reportTrouble(shortConnectionsText(stalled))
	}
}

// shortConnectionsText tells the owner that several connections in a row have ended early.
func shortConnectionsText(stalled bool) string {
	if stalled {
		return "Incoming messages can't be stored. WhatsApp keeps them and Beckon keeps trying; " +
			"check the free disk space and the log."
	}
	// A refusal that is followed at once by a close can be lost, and then looks like a plain drop.
	return fmt.Sprintf("WhatsApp closed %d connections in a row soon after they opened. Beckon keeps trying; "+
		"if it goes on, check the network, the clock, and Linked devices on the phone.", troubleAfter)
}

// Hasten ends the pause before the next dial, for when what made the last connections fail has been mended.
func (l *Link) Hasten() {
	if !l.online.Load() {
		raise(l.signals.hasten)
	}
}
