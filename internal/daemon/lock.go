package daemon

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/gofrs/flock"

	"beckon/internal/postgres"
)

// ErrRunning refuses a second connection, which would knock the first one out.
var ErrRunning = errors.New("another Beckon is running with this link")

const (
	// lockTimeout outlasts the look that Running takes.
	lockTimeout = 500 * time.Millisecond
	lockRetry   = 20 * time.Millisecond
	// restoreTimeout is how long a command waits for a running bot to put back a large database.
	restoreTimeout = time.Minute
	// lockCheckTimeout keeps health checks from piling up behind a server that hangs.
	lockCheckTimeout = 15 * time.Second
)

// linkLock is the right to the link: the data folder's lock, or on PostgreSQL the server's.
type linkLock struct {
	folder *flock.Flock
	server *postgres.Lock
}

func (l linkLock) release() {
	if l.server != nil {
		l.server.Release()
		return
	}
	_ = l.folder.Close() // Nothing was written to it.
}

// renewLock takes the data folder again if the lock's file was deleted, since a second bot could then start.
func (b *Bot) renewLock(ctx context.Context) error {
	held, err := b.heldLock.folder.Stat()
	if err != nil {
		return err
	}
	if found, err := os.Stat(b.Home.Lock()); err == nil && os.SameFile(held, found) {
		return nil
	}
	renewed, err := b.lockFolder(ctx)
	if err != nil {
		return err
	}
	b.heldLock.release()
	b.heldLock.folder = renewed
	return nil
}

// lockFolder takes the data folder. The system gives it back when the process ends, however it ends.
func (c *Core) lockFolder(ctx context.Context) (*flock.Flock, error) {
	ctx, cancel := context.WithTimeout(ctx, lockTimeout)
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

// Running reports whether a bot holds the data folder or, of several nodes, one holds the link.
func (c *Core) Running() (bool, error) {
	if c.Clustered() {
		ctx, cancel := context.WithTimeout(context.Background(), lockCheckTimeout)
		defer cancel()
		return c.DB.IsLocked(ctx, postgres.Link)
	}
	// Looking must leave no file in a folder that may not be Beckon's.
	lock := flock.New(c.Home.Lock(), flock.SetFlag(os.O_RDONLY))
	free, err := lock.TryRLock()
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("look at the data folder's lock: %w", err)
	}
	return !free, lock.Close()
}

// LockImport keeps two imports from running at once.
func (c *Core) LockImport(ctx context.Context) (release func(), err error) {
	busy := errors.New("another import is running on this database; wait for it to end")
	if c.Clustered() {
		lock, err := postgres.TryLock(ctx, c.location, postgres.Import)
		if errors.Is(err, postgres.ErrTaken) {
			return nil, busy
		} else if err != nil {
			return nil, err
		}
		return lock.Release, nil
	}
	lock := flock.New(c.Home.ImportLock())
	if free, err := lock.TryLock(); err != nil || !free {
		return nil, errors.Join(busy, err)
	}
	return func() { _ = lock.Close() }, nil // Nothing was written to it.
}

// awaitRestoredDatabase waits while a running bot's database file is missing. The bot is about to put it back,
// and would set a new one aside, with whatever this command wrote to it.
func (c *Core) awaitRestoredDatabase(ctx context.Context) error {
	if c.Clustered() {
		return nil
	}
	deadline := time.After(restoreTimeout)
	for {
		if _, err := os.Stat(c.location); !errors.Is(err, fs.ErrNotExist) {
			return nil
		}
		running, err := c.Running()
		if err != nil {
			return err
		}
		if !running {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-deadline:
			return fmt.Errorf("%s is missing, and the running bot hasn't put it back; see its log", c.location)
		case <-time.After(lockRetry):
		}
	}
}
