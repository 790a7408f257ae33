package store

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"time"

	"github.com/pressly/goose/v3"

	"beckon/internal/clock"
	"beckon/internal/postgres"
)

//go:embed migrations/*.sql
var migrations embed.FS

// Migrations returns the SQL files that make the tables, for SQLite and for PostgreSQL.
func Migrations() []fs.FS { return []fs.FS{migrations, postgresMigrations} }

const (
	// A transaction takes the write lock as it begins, since SQLite won't wait for it later.
	writerOptions = "_txlock=immediate&_pragma=busy_timeout(10000)&" + durableOptions +
		"&_pragma=foreign_keys(1)&_pragma=secure_delete(1)&_pragma=temp_store(MEMORY)"
	// Every write empties a reader's cache, so a large one would cost memory and save little.
	readerOptions = "_pragma=busy_timeout(10000)&_pragma=query_only(1)" +
		"&_pragma=temp_store(MEMORY)&_pragma=cache_size(-512)"
	maxReaders = 4
	// A new connection checks the files, so a process that only reads can't go on for long with deleted ones.
	readerLifetime = time.Minute
)

// Open opens the SQLite file or the PostgreSQL URL, creating or migrating it as needed.
// Several processes may have it open at once.
func Open(ctx context.Context, path string, now clock.Clock) (*DB, error) {
	if postgres.IsURL(path) {
		return openPostgres(ctx, path, now)
	}
	db, err := OpenToSalvage(ctx, path, now)
	if err != nil {
		return nil, err
	}
	if err := db.checkIndexVersion(ctx); err != nil {
		return nil, fmt.Errorf("open %s: %w", path, errors.Join(err, db.Close()))
	}
	return db, nil
}

// OpenToSalvage opens a SQLite file whose records are to be read, and whose messages may be damaged. Unlike Open, it
// doesn't look at the messages or their index.
func OpenToSalvage(ctx context.Context, path string, now clock.Clock) (*DB, error) {
	db, err := openSQLite(ctx, path, now)
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	return db, nil
}

func openSQLite(ctx context.Context, path string, now clock.Clock) (*DB, error) {
	awaitRestore(ctx, path)
	lock := openingLock(path)
	if err := lock.Lock(); err != nil {
		return nil, err
	}
	defer lock.Close()
	file, err := OpenFile(ctx, path)
	if err != nil {
		return nil, withDamageRemedy(err)
	}
	// All connections are kept, since a closed one takes its compiled statements with it.
	writer, err := file.Pool(writerOptions, 1)
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	readers, err := file.Pool(readerOptions, maxReaders)
	if err != nil {
		return nil, errors.Join(err, writer.Close(), file.Close())
	}
	writer.SetMaxOpenConns(1)
	readers.SetMaxOpenConns(maxReaders)
	readers.SetConnMaxLifetime(readerLifetime)
	db := newDB(path, readers, writer, now)
	db.file = file
	if err := db.migrate(ctx, goose.DialectSQLite3, migrations, "migrations"); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	return db, nil
}

func withDamageRemedy(err error) error {
	return fmt.Errorf(`%w; if the file is damaged, put a backup in its place with "beckon restore", or move it aside`,
		err)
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
		return withDamageRemedy(err)
	}
	if current > newest {
		return fmt.Errorf("a newer Beckon wrote it (format %d; this one reads up to %d), so update Beckon",
			current, newest)
	}
	_, err = provider.Up(ctx)
	return err
}
