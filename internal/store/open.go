package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"

	"github.com/gofrs/flock"
	"github.com/pressly/goose/v3"
	_ "modernc.org/sqlite" // The driver, in pure Go.

	"beckon/internal/postgres"
)

//go:embed migrations/*.sql
var migrations embed.FS

const (
	// A transaction takes the write lock as it begins, since SQLite won't wait for it later.
	writerOptions = "_txlock=immediate&_pragma=busy_timeout(10000)&_pragma=journal_mode(WAL)&_pragma=synchronous(FULL)" +
		"&_pragma=foreign_keys(1)&_pragma=secure_delete(1)&_pragma=temp_store(MEMORY)"
	// Every write empties a reader's cache, so a large one would cost memory and save little.
	readerOptions = "_pragma=busy_timeout(10000)&_pragma=query_only(1)&_pragma=temp_store(MEMORY)&_pragma=cache_size(-512)"
	maxReaders    = 4
)

// Open opens the SQLite file or the PostgreSQL URL, creating or migrating it as needed.
// Several processes may have it open at once.
func Open(ctx context.Context, path string) (*DB, error) {
	if postgres.IsURL(path) {
		return openPostgres(ctx, path)
	}
	// SQLite would create the file readable by all, and gives its log the same mode.
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
		if err != nil {
			return nil, fmt.Errorf("create the database: %w", err)
		}
		_ = file.Close() // Nothing was written.
	}
	writer, err := connect(path, writerOptions, 1)
	if err != nil {
		return nil, err
	}
	readers, err := connect(path, readerOptions, maxReaders)
	if err != nil {
		return nil, errors.Join(err, writer.Close())
	}
	db := newDB(path, readers, writer)
	turn := flock.New(path + ".lock")
	if err = turn.Lock(); err == nil {
		defer turn.Close()
		err = db.migrate(ctx, goose.DialectSQLite3, migrations, "migrations")
	}
	if err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", path, err), db.Close())
	}
	return db, nil
}

func connect(path, options string, connections int) (*sql.DB, error) {
	pool, err := sql.Open("sqlite", (&url.URL{Scheme: "file", Path: path, RawQuery: options}).String())
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections) // A closed connection takes its compiled statements with it.
	return pool, nil
}

// migrate applies each missing migration in a transaction, so a failed one changes nothing.
func (db *DB) migrate(ctx context.Context, dialect goose.Dialect, embedded embed.FS, folder string) error {
	files, err := fs.Sub(embedded, folder)
	if err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, db.writer, files, goose.WithDisableGlobalRegistry(true))
	if err != nil {
		return err
	}
	current, newest, err := provider.GetVersions(ctx)
	if err != nil {
		return fmt.Errorf("%w; if the file is damaged, move it aside or put a backup in its place", err)
	}
	if current > newest {
		return fmt.Errorf("a newer Beckon wrote it (format %d; this one reads up to %d), so update Beckon", current, newest)
	}
	_, err = provider.Up(ctx)
	return err
}
