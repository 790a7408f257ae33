package whatsapp

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// signals carry the library's events from its goroutines to the Pair, Run, Sync or Logout that is at work.
// Sending never blocks, because nobody listens between two of those.
type signals struct {
	connected chan struct{}
	// dropped means that a socket closed. It may be an earlier one, so the receiver must check.
	dropped chan struct{}
	// broken means that the socket is open but of no more use.
	broken chan struct{}
	// stalled means that a stanza was left unacknowledged, and needs a new connection to come again.
	stalled chan struct{}
	// hasten means that the next dial needn't wait.
	hasten chan struct{}
	// roomsStale means that the groups need listing.
	roomsStale chan struct{}
	// syncing means that the phone has sent something.
	syncing chan struct{}
	lost    chan chat.LinkStatus
	// pairing carries the library's events as they are, and secretReplaced.
	pairing chan any
}

func newSignals() signals {
	return signals{
		connected:  make(chan struct{}, 1),
		dropped:    make(chan struct{}, 1),
		broken:     make(chan struct{}, 1),
		stalled:    make(chan struct{}, 1),
		hasten:     make(chan struct{}, 1),
		roomsStale: make(chan struct{}, 1),
		syncing:    make(chan struct{}, 1),
		lost:       make(chan chat.LinkStatus, 1),
		pairing:    make(chan any, 16),
	}
}

// reset discards what an earlier socket signalled. A loss is kept, since it applies to the next socket too.
func (s signals) reset() {
	drain(s.connected)
	drain(s.dropped)
	drain(s.broken)
	drain(s.stalled)
	drain(s.pairing)
}

// raise sets a signal, unless it is set already.
func raise(signal chan<- struct{}) { offer(signal, struct{}{}) }

// offer sends value if the channel has space for it, and drops it otherwise.
func offer[T any](signal chan<- T, value T) {
	select {
	case signal <- value:
	default:
	}
}

// drain discards everything that waits in the channel.
func drain[T any](signal <-chan T) {
	for {
		select {
		case <-signal:
		default:
			return
		}
	}
}

// awaitQuiet returns once activity has been silent for quiet, or after limit.
func awaitQuiet(ctx context.Context, activity <-chan struct{}, quiet, limit time.Duration) error {
	deadline := time.After(limit)
	for {
		select {
		case <-activity:
		case <-time.After(quiet):
			return nil
		case <-deadline:
			return nil
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}
