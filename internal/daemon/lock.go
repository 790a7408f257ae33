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
	// lockTimeout is how long to try for a lock. Running holds it for a moment, and that must not count as a bot.
	lockTimeout = 500 * time.Millisecond
	lockRetry   = 20 * time.Millisecond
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
	if isFileAt(b.Home.Lock(), held) {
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

// isFileAt reports whether a path still leads to a file that was opened earlier.
func isFileAt(path string, file fs.FileInfo) bool {
	found, err := os.Stat(path)
	if err != nil {
		return false
	}
	return os.SameFile(file, found)
}

// lockFolder takes the data folder. The system gives it back when the process ends, however it ends.
func (c *Core) lockFolder(ctx context.Context) (*flock.Flock, error) {
	ctx, cancel := context.WithTimeout(ctx, lockTimeout)
	defer cancel()
	lock := flock.New(c.Home.Lock())
	_, err := lock.TryLockContext(ctx, lockRetry)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, fmt.Errorf("%w (%s); stop it first, or use another --home", ErrRunning, c.Home)
	}
	if err != nil {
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
	// The lock's file is opened read-only, so that none is created in a folder that may not be Beckon's.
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
		}
		if err != nil {
			return nil, err
		}
		return lock.Release, nil
	}
	lock := flock.New(c.Home.ImportLock())
	free, err := lock.TryLock()
	if err != nil {
		return nil, errors.Join(busy, err)
	}
	if !free {
		return nil, busy
	}
	return func() { _ = lock.Close() }, nil // Nothing was written to it.
}
