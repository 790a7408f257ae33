package daemon

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/gofrs/flock"
)

// ErrRunning refuses a second connection, which would knock the first one out.
var ErrRunning = errors.New("another Beckon is running on this data folder")

const (
	// lockPatience outlasts the look that Running takes.
	lockPatience = 500 * time.Millisecond
	lockRetry    = 20 * time.Millisecond
)

// lock takes the data folder. The system gives it back when the process ends, however it ends.
func (c *Core) lock(ctx context.Context) (*flock.Flock, error) {
	ctx, cancel := context.WithTimeout(ctx, lockPatience)
	defer cancel()
	lock := flock.New(c.Home.Lock())
	_, err := lock.TryLockContext(ctx, lockRetry)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, fmt.Errorf("%w (%s); stop it first, or use another --home", ErrRunning, c.Home)
	case err != nil:
		return nil, fmt.Errorf("lock the data folder: %w", err)
	}
	return lock, nil
}

// Running reports whether a bot holds the data folder.
func (c *Core) Running() (bool, error) {
	lock := flock.New(c.Home.Lock())
	free, err := lock.TryRLock()
	if err != nil {
		return false, fmt.Errorf("look at the data folder's lock: %w", err)
	}
	return !free, lock.Close()
}
