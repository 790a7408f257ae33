package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// Backup writes a consistent copy to a new file, while others go on writing.
func (db *DB) Backup(ctx context.Context, path string) (err error) {
	if db.postgres {
		return errors.New("the history is in PostgreSQL, so back it up with pg_dump; add -T 'whatsmeow_*' to leave out the pairing keys")
	}
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s exists already; give the name of a new file", path)
	}
	partial, err := os.CreateTemp(filepath.Dir(path), ".beckon-backup-")
	if err != nil {
		return fmt.Errorf("create the backup: %w", err)
	}
	defer partial.Close()
	defer os.Remove(partial.Name())
	// The readers may write to no file at all, and the writer must stay free.
	pool, err := connect(db.location, "_pragma=busy_timeout(10000)", 1)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, pool.Close()) }()
	if _, err = pool.ExecContext(ctx, `VACUUM INTO $1`, partial.Name()); err == nil {
		err = partial.Sync()
	}
	if err != nil {
		return fmt.Errorf("write the backup: %w", err)
	}
	return os.Rename(partial.Name(), path)
}
