package store

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	// drainLimit is how long a restore waits for the statements under way.
	drainLimit = 30 * time.Second
	// restoreWaitLimit is longer than a running bot takes to begin a restore.
	restoreWaitLimit = 5 * time.Second
	restorePoll      = 20 * time.Millisecond
)

// Restored describes a database that was put back.
type Restored struct {
	Path string
	// SetAside is the new name of another file that had taken its place, or empty.
	SetAside string
}

// Restore puts back each database for which Check gives ErrDisplaced, with all that was committed to it.
// Only the process that holds the data folder may call it. The DB and its pools stay in use.
func (db *DB) Restore(ctx context.Context) ([]Restored, error) {
	var done []Restored
	var errs []error
	for _, file := range db.files() {
		if !errors.Is(file.Check(), ErrDisplaced) {
			continue
		}
		restored, err := file.restore(ctx)
		if err != nil {
			errs = append(errs, fmt.Errorf("put %s back: %w", file.path, err))
			continue
		}
		// Files that didn't belong together may have looked damaged.
		db.lastingFault.Store(nil)
		done = append(done, restored)
	}
	return done, errors.Join(errs...)
}

// restore copies the database, which is still open, back to its path, and switches the pools over to the copy.
func (f *File) restore(ctx context.Context) (Restored, error) {
	if err := os.MkdirAll(filepath.Dir(f.path), 0o700); err != nil {
		return Restored{}, err
	}
	lock := openingLock(f.path)
	if err := lock.Lock(); err != nil {
		return Restored{}, err
	}
	defer lock.Close()
	old, pools := f.suspend()
	defer f.resume()
	if err := awaitClosed(pools); err != nil {
		return Restored{}, err
	}

	copyPath := f.path + ".restoring"
	defer os.Remove(copyPath)
	// A restore that was killed may have left one.
	if err := os.WriteFile(copyPath, nil, 0o600); err != nil {
		return Restored{}, err
	}
	if err := copyDatabase(ctx, old.anchor, copyPath); err != nil {
		return Restored{}, err
	}
	setAside, err := old.clearPath(f.path)
	if err != nil {
		return Restored{}, err
	}
	if err := renameDurably(copyPath, f.path); err != nil {
		return Restored{}, err
	}
	opened, err := openHandles(ctx, f.path)
	if err != nil {
		return Restored{}, err
	}
	f.mu.Lock()
	f.handles = opened
	f.mu.Unlock()
	// SQLite sees that the old database has moved, and so leaves the new one's log alone.
	_ = old.close() // Nothing more is wanted from it.
	return Restored{Path: f.path, SetAside: setAside}, nil
}

// suspend has the pools close their connections as they come free, and open no others.
func (f *File) suspend() (*handles, []filePool) {
	f.mu.Lock()
	f.restoring = true
	current, pools := f.handles, f.pools
	f.mu.Unlock()
	for _, pool := range pools {
		pool.db.SetMaxIdleConns(0)
	}
	return current, pools
}

func (f *File) resume() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.restoring = false
	for _, pool := range f.pools {
		pool.db.SetMaxIdleConns(pool.idle)
	}
}

func awaitClosed(pools []filePool) error {
	deadline := time.After(drainLimit)
	for _, pool := range pools {
		for pool.db.Stats().OpenConnections > 0 {
			select {
			case <-deadline:
				return errors.New("a statement is still using it")
			case <-time.After(restorePoll):
			}
		}
	}
	return nil
}

// clearPath removes the logs at a path, which SQLite would apply to the restored copy. If another database is there,
// it is kept under a new name, which clearPath returns: that file may be someone's only backup.
func (h *handles) clearPath(path string) (setAside string, err error) {
	if exists(path) && !h.isAt(path, "") {
		setAside = path + time.Now().Format(".replaced-20060102-150405")
	}
	for _, suffix := range fileSuffixes() {
		switch {
		case setAside != "" && !h.isAt(path, suffix):
			err = os.Rename(path+suffix, setAside+suffix)
		case suffix != "":
			err = os.Remove(path + suffix)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return "", err
		}
	}
	return setAside, nil
}

// openingLock is held while a database is opened and migrated, or restored.
func openingLock(path string) *flock.Flock { return flock.New(path + ".lock") }

// awaitRestore gives a running bot the time to put back a database of which only some files are there.
// Opening it now would mix new files with the bot's, and damage what it can still save.
func awaitRestore(ctx context.Context, path string) {
	ctx, cancel := context.WithTimeout(ctx, restoreWaitLimit)
	defer cancel()
	for isPartlyThere(path) {
		select {
		case <-ctx.Done():
			return
		case <-time.After(restorePoll):
		}
	}
}

func isPartlyThere(path string) bool {
	hasDatabase := exists(path)
	hasLog := exists(path + "-wal")
	hasLogIndex := exists(path + "-shm")
	return hasLog != hasLogIndex || (hasLog && !hasDatabase)
}
