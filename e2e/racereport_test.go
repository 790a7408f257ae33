package e2e

import (
	"strings"
	"testing"
)

// findRace returns the first report of the race detector in a program's output, or "".
//
// It passes over one race that lies wholly in whatsmeow, which sets a new socket's disconnect handler without the
// socket's lock. A drop at that moment may go unnoticed, and Beckon then connects again at its time limit for a login.
func findRace(output string) string {
	for _, report := range strings.Split(output, "WARNING: DATA RACE")[1:] {
		// The two accesses come first, and then where their goroutines were started.
		accesses, _, _ := strings.Cut(report, "\nGoroutine ")
		if !strings.Contains(accesses, "whatsmeow/socket.newNoiseSocket()") {
			return accesses
		}
	}
	return ""
}

func TestOnlyTheRaceInTheLibrarysHandshakeIsPassedOver(t *testing.T) {
	const (
		handshake = "  go.mau.fi/whatsmeow/socket.newNoiseSocket()\n"
		known     = "WARNING: DATA RACE\nPrevious write:\n" + handshake + "\nGoroutine 7 (running) created at:\n"
		ours      = "WARNING: DATA RACE\nWrite:\n  beckon/internal/whatsapp.tap()\n\nGoroutine 9 (running) created at:\n" + handshake
	)
	equal(t, "no report", findRace("level=INFO msg=started\n"), "")
	equal(t, "the library's", findRace(known), "")
	contains(t, findRace(known+ours), "whatsapp.tap")
}
