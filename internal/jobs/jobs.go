// Package jobs decides when a worker runs. What is due is in the store, so a missed ring loses nothing.
package jobs

import (
	"context"
	"log/slog"
	"time"

	"beckon/internal/clock"
)

const (
	// longestWait bounds how late a worker notices what the command line wrote, or a change of clock.
	longestWait      = 5 * time.Second
	waitAfterFailure = 2 * time.Second
)

// Work does some of what is due, and says when to be called again. The zero time means that it
// knows of nothing more.
type Work func(ctx context.Context) (next time.Time, err error)

// Bell wakes one of the workers that listen to it.
type Bell chan struct{}

// NewBell returns a bell that remembers a ring until a worker is free.
func NewBell() Bell { return make(Bell, 1) }

// Ring says that a row was committed. It never blocks.
func (b Bell) Ring() {
	select {
	case b <- struct{}{}:
	default:
	}
}

// Run runs work at once, then on every ring and at each time that work returns, until ctx ends.
func Run(ctx context.Context, log *slog.Logger, bell Bell, work Work) {
	for ctx.Err() == nil {
		wait := longestWait
		next, err := runWithRecover(ctx, work)
		if ctx.Err() != nil {
			return
		}
		if err != nil {
			log.Error("work failed and will be tried again", "error", err)
			wait = waitAfterFailure
		} else if !next.IsZero() {
			wait = min(wait, time.Until(next))
		}
		select {
		case <-ctx.Done():
		case <-bell:
		case <-time.After(wait):
		}
	}
}

// runWithRecover runs work, and turns a panic into an error.
func runWithRecover(ctx context.Context, work Work) (next time.Time, err error) {
	err = WithRecover(func() (err error) {
		next, err = work(ctx)
		return err
	})
	return next, err
}

// Drain runs work until, by the given clock, nothing more is due.
func Drain(ctx context.Context, now clock.Clock, work Work) error {
	for {
		next, err := work(ctx)
		if err != nil {
			return err
		}
		if next.IsZero() || next.After(now()) {
			return nil
		}
	}
}
