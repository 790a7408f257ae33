package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"beckon/internal/scratch"
)

// Backup writes a consistent copy to a new file, while others go on writing.
func (db *DB) Backup(ctx context.Context, path string) error {
	if db.postgres {
		return errors.New("the history is in PostgreSQL, so back it up with pg_dump; " +
			"add -T 'whatsmeow_*' to leave out the pairing keys")
	}
	if isNameTaken(path) {
		return fmt.Errorf("%s exists already; give the name of a new file", path)
	}
	// A backup that was killed leaves a copy which no erasure reaches, so the next one removes it.
	const prefix = ".beckon-backup-"
	_ = scratch.Sweep(filepath.Dir(path), prefix) // A leftover that can't be removed is no reason to make no backup.
	folder, err := scratch.New(filepath.Dir(path), prefix)
	if err != nil {
		return fmt.Errorf("create the backup: %w", err)
	}
	defer func() { _ = folder.Remove() }() // The next backup tries again.
	partial := filepath.Join(folder.Path, "partial.db")
	if err := os.WriteFile(partial, nil, 0o600); err != nil {
		return fmt.Errorf("create the backup: %w", err)
	}
	// The copy needs a connection of its own: the readers may not write to any file, and the writer must stay free.
	pool, err := connect(db.location, "_pragma=busy_timeout(10000)&"+durableOptions)
	if err != nil {
		return err
	}
	defer pool.Close()
	source, err := pool.Conn(ctx)
	if err != nil {
		return fmt.Errorf("open the history: %w", err)
	}
	defer source.Close()
	if err := copyDatabase(ctx, source, partial); err != nil {
		return fmt.Errorf("write the backup: %w", err)
	}
	return renameDurably(partial, path)
}

// isNameTaken reports whether anything has a path, even a symbolic link that leads nowhere.
func isNameTaken(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// copyDatabase copies a database into an empty file, and returns once the copy is on disk.
func copyDatabase(ctx context.Context, source *sql.Conn, path string) error {
	if _, err := source.ExecContext(ctx, `VACUUM INTO $1`, path); err != nil {
		return err
	}
	return flush(path)
}

// renameDurably renames a file and flushes its folder, or a power cut could undo the new name.
func renameDurably(from, to string) error {
	if err := os.Rename(from, to); err != nil {
		return err
	}
	_ = flush(filepath.Dir(to)) // Some file systems can't flush a folder. SQLite lets that pass too.
	return nil
}

// flush writes a file or a folder to disk. It empties the drive's cache too: on macOS, Go's Sync asks for F_FULLFSYNC.
func flush(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return file.Sync()
}
