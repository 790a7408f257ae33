// Package store holds the SQL for Beckon's own tables, in a file per entity.
package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"golang.org/x/sync/singleflight"
	"golang.org/x/time/rate"

	"beckon/internal/clock"
	"beckon/internal/postgres"
)

// DB is an open database. Reads may run at any time; every write goes through Write.
type DB struct {
	Reader
	readers *sql.DB
	writer  *sql.DB
	// location is a file's path or a server's URL.
	location string
	// file is nil on PostgreSQL.
	file *File
	keys atomic.Pointer[Keys]

	probes       singleflight.Group
	probePace    *rate.Limiter
	failures     atomic.Int64
	lastingFault atomic.Pointer[lastingFault]
}

// Reader has the queries that change nothing.
type Reader struct {
	conn     connection
	postgres bool
	clock    clock.Clock
}

// Now is the time by the clock that the database was opened with. Every decision that depends on the time reads
// it here.
func (r Reader) Now() time.Time { return r.clock() }

// IsPostgres reports whether the database is on a server, and not in a file.
func (r Reader) IsPostgres() bool { return r.postgres }

// Tx is a write transaction. Its reads see its own writes.
type Tx struct {
	Reader
	afterCommit []func()
}

// connection is a *sql.DB or a *sql.Tx.
type connection interface {
	ExecContext(ctx context.Context, query string, args ...any) (sql.Result, error)
	QueryContext(ctx context.Context, query string, args ...any) (*sql.Rows, error)
	QueryRowContext(ctx context.Context, query string, args ...any) *sql.Row
}

func newDB(location string, readers, writer *sql.DB, now clock.Clock) *DB {
	return &DB{
		Reader:    Reader{conn: readers, postgres: postgres.IsURL(location), clock: now},
		readers:   readers,
		writer:    writer,
		location:  location,
		probePace: rate.NewLimiter(rate.Every(probePause), 1),
	}
}

// Write runs change in a transaction, which is on disk when Write returns nil.
// Transactions run one at a time, so change must not wait for anything slow or call Write.
func (db *DB) Write(ctx context.Context, change func(*Tx) error) error {
	if err := db.Check(); err != nil {
		return err
	}
	if err := db.transact(ctx, change); err != nil {
		db.noteFailure(err)
		return err
	}
	// A file may have gone meanwhile, and then nobody may be told that the change is safe.
	return db.Check()
}

func (db *DB) transact(ctx context.Context, change func(*Tx) error) error {
	conn, err := db.writer.BeginTx(ctx, nil)
	if err != nil {
		return fmt.Errorf("begin a transaction: %w", err)
	}
	defer func() { _ = conn.Rollback() }() // It does nothing after a commit.
	tx := &Tx{Reader: Reader{conn: conn, postgres: db.postgres, clock: db.clock}}
	if db.postgres {
		// Every check of a cap or an order relies on no other node writing meanwhile.
		if err := tx.exec(ctx, `SELECT pg_advisory_xact_lock($1)`, postgres.Write); err != nil {
			return err
		}
	}
	if err := change(tx); err != nil {
		return err
	}
	if err := conn.Commit(); err != nil {
		return fmt.Errorf("commit: %w", err)
	}
	for _, callback := range tx.afterCommit {
		callback()
	}
	return nil
}

// PauseAfter is how long to leave the database to other writers after a batch. SQLite has no queue for writers:
// one that waits tries again after about as long as it has waited so far, and at least every 100 ms.
func PauseAfter(batch time.Duration) time.Duration {
	return min(2*batch, 110*time.Millisecond)
}

// OnCommit has callback run once the transaction has been committed. It never runs after a rollback.
func (tx *Tx) OnCommit(callback func()) { tx.afterCommit = append(tx.afterCommit, callback) }

// Close closes the database, after waiting for the queries that are running.
func (db *DB) Close() error {
	err := errors.Join(db.readers.Close(), db.writer.Close())
	if db.file == nil {
		return err
	}
	return errors.Join(err, db.file.Close())
}
