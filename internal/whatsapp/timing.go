package whatsapp

import "time"

const (
	// maxMissedPings is how many pings in a row, 20 to 30 seconds apart, may go unanswered.
	maxMissedPings = 3
	// maxPanics is how often one stanza may panic its handler before it is given up.
	maxPanics = 3
	// troubleAfter is how many bad connections in a row are worth the owner's attention.
	troubleAfter = 5
)

// timing holds every wait and deadline, so that tests can shorten them.
type timing struct {
	version  time.Duration // fetching the current client version
	login    time.Duration // from a dial to being logged in
	watchdog time.Duration // between checks that the socket is still there
	minPause time.Duration // before a redial; it doubles with each failure
	maxPause time.Duration
	healthy  time.Duration // a connection that lasts this long was not short-lived

	event  time.Duration // one call of Events
	query  time.Duration // one request to WhatsApp
	send   time.Duration
	logout time.Duration
	rooms  time.Duration // the least time between two listings of the groups

	download   time.Duration // a sync part, with the library's own retries
	attachment time.Duration // a member's file, which someone waits for

	firstQR      time.Duration
	nextQR       time.Duration
	passkey      time.Duration // each step that waits for a person
	restart      time.Duration // for WhatsApp's request to redial after pairing
	quiet        time.Duration // the silence that ends the phone's first sync
	maxFirstSync time.Duration // the longest wait for that silence

	scrubQuiet time.Duration // the silence after which erased text is flushed from the key file
	maxScrub   time.Duration // the longest that steady traffic can put that off
}

func defaultTiming() timing {
	return timing{
		version:  10 * time.Second,
		login:    time.Minute,
		watchdog: 30 * time.Second,
		minPause: 100 * time.Millisecond,
		maxPause: time.Minute,
		healthy:  time.Minute,

		event:  time.Minute,
		query:  30 * time.Second,
		send:   time.Minute,
		logout: 15 * time.Second,
		rooms:  time.Minute,

		download:   5 * time.Minute,
		attachment: time.Minute,

		firstQR:      time.Minute,
		nextQR:       20 * time.Second,
		passkey:      5 * time.Minute,
		restart:      5 * time.Second,
		quiet:        1500 * time.Millisecond,
		maxFirstSync: 30 * time.Second,

		scrubQuiet: time.Second,
		maxScrub:   30 * time.Second,
	}
}

// pause is the wait before a dial that follows the given number of failures.
func (t timing) pause(failures int) time.Duration {
	return min(t.minPause<<min(failures, 20), t.maxPause)
}
