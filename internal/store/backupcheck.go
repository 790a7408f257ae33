package store

import (
	"context"
	"errors"
	"fmt"
	"os"
	"syscall"

	sqlitelib "modernc.org/sqlite/lib"
)

// ErrNotHistory means that a file is a SQLite database, but not one with Beckon's history.
var ErrNotHistory = errors.New("it is a database, but not a history of Beckon's")

// CheckFile reads the whole of a SQLite file that no one has open, and returns an error if it is cut or damaged.
func CheckFile(ctx context.Context, path string) error {
	return readClosedFile(path, func(r Reader) error {
		verdict, err := queryValue[string](ctx, r, `PRAGMA integrity_check(1)`)
		if err != nil {
			return fmt.Errorf("it is cut short or damaged: %w", err)
		}
		if verdict != "ok" {
			return fmt.Errorf("it is damaged: %s", verdict)
		}
		// SQLite reads the missing end of a last page as zeros.
		size, err := queryValue[int64](ctx, r, `SELECT page_count * page_size FROM pragma_page_count, pragma_page_size`)
		if err != nil {
			return err
		}
		info, err := os.Stat(path)
		if err != nil {
			return err
		}
		if info.Size() < size {
			return errors.New("it is cut short")
		}
		return nil
	})
}

// CheckIsHistory returns ErrNotHistory for a database that Open would take for a new one, and add its tables to.
func CheckIsHistory(ctx context.Context, path string) error {
	return readClosedFile(path, func(r Reader) error {
		isHistory, err := queryValue[bool](ctx, r, `
			SELECT COUNT(*) = 4 FROM sqlite_schema
			WHERE name IN ('goose_db_version', 'messages', 'erased_digests', 'forgettings')`)
		if err != nil {
			return err
		}
		if !isHistory {
			return ErrNotHistory
		}
		return nil
	})
}

// IsDamage reports whether SQLite has found that its file is damaged.
func IsDamage(err error) bool {
	code := sqliteCode(err)
	return code == sqlitelib.SQLITE_CORRUPT || code == sqlitelib.SQLITE_NOTADB
}

// MayPass reports whether an error can come from a sound database, on a disk that is full or under a lock.
func MayPass(err error) bool {
	switch sqliteCode(err) {
	case sqlitelib.SQLITE_FULL, sqlitelib.SQLITE_IOERR, sqlitelib.SQLITE_BUSY, sqlitelib.SQLITE_NOMEM:
		return true
	}
	return errors.Is(err, syscall.ENOSPC)
}

func readClosedFile(path string, read func(Reader) error) error {
	pool, err := connect(path, "_pragma=temp_store(MEMORY)")
	if err != nil {
		return err
	}
	err = read(Reader{conn: pool})
	return errors.Join(err, pool.Close())
}
