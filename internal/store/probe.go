package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"

	"modernc.org/sqlite"
	sqlitelib "modernc.org/sqlite/lib"

	"beckon/internal/postgres"
)

const (
	// probeLimit ends a probe that nobody waits for any more.
	probeLimit = 15 * time.Second
	// probePause keeps a flood of health checks from crowding out the messages.
	probePause = 100 * time.Millisecond
	// freeSpaceWanted is more than an ordinary message adds to a log.
	freeSpaceWanted = 256 << 10
	// serverFaultMemory is longer than the link waits between two tries to store a message.
	serverFaultMemory = 90 * time.Second
)

// Errors of Probe.
var (
	ErrStuck   = errors.New("the database doesn't answer")
	ErrDamaged = errors.New(`the database is damaged; stop Beckon and run "beckon doctor"`)
)

// Keys is the database of the pairing keys, which every message from the link is written to first.
type Keys struct {
	Pool *sql.DB
	// File is nil on PostgreSQL.
	File *File
	// Table is the one that takes the messages.
	Table string
}

// lastingFault is a failure that Probe goes on reporting until a time, because its own small write would succeed.
type lastingFault struct {
	cause error
	until time.Time
}

// DependOn has Check, Probe and Restore cover the pairing keys too, until it is called with nil.
func (db *DB) DependOn(keys *Keys) { db.keys.Store(keys) }

func (db *DB) files() []*File {
	var files []*File
	if db.file != nil {
		files = append(files, db.file)
	}
	if keys := db.keys.Load(); keys != nil && keys.File != nil {
		files = append(files, keys.File)
	}
	return files
}

// Check is the Check of each SQLite file. It is cheap, and writes nothing.
func (db *DB) Check() error {
	for _, file := range db.files() {
		if err := file.Check(); err != nil {
			return err
		}
	}
	return nil
}

// Failures counts the writes and probes that failed through a fault of the database. A rise is a reason to Probe.
func (db *DB) Failures() int64 { return db.failures.Load() }

// Probe finds out whether a message could be stored now, by writing to each database. It changes no data.
// If ctx ends first, the result is ErrStuck.
func (db *DB) Probe(ctx context.Context) error {
	asked := time.Now()
	for {
		// Callers share a probe, which has its own goroutine because no context can interrupt a hung disk.
		result := db.probes.DoChan("", func() (any, error) { return db.pacedProbe(context.WithoutCancel(ctx)) })
		select {
		case <-ctx.Done():
			return ErrStuck
		case probed := <-result:
			// A probe that was already running may have missed a new fault or a repair, so wait for the next.
			began, _ := probed.Val.(time.Time)
			if !began.Before(asked) {
				return probed.Err
			}
		}
	}
}

// pacedProbe waits until probePause has passed since the last probe, and then probes within probeLimit.
func (db *DB) pacedProbe(ctx context.Context) (began time.Time, err error) {
	ctx, cancel := context.WithTimeout(ctx, probeLimit)
	defer cancel()
	if err := db.probePace.Wait(ctx); err != nil {
		return time.Now(), err
	}
	began = time.Now()
	err = db.probe(ctx)
	if err == nil {
		return began, nil
	}
	db.failures.Add(1)
	// A file that was moved during the probe is the cause of whatever step failed.
	if checkErr := db.Check(); checkErr != nil {
		return began, checkErr
	}
	if errors.Is(err, context.DeadlineExceeded) || sqliteCode(err) == sqlitelib.SQLITE_BUSY {
		return began, ErrStuck
	}
	return began, err
}

func (db *DB) probe(ctx context.Context) error {
	if err := db.Check(); err != nil {
		return err
	}
	if fault := db.lastingFault.Load(); fault != nil && time.Now().Before(fault.until) {
		return fault.cause
	}
	for _, file := range db.files() {
		if err := file.checkFreeSpace(); err != nil {
			return fmt.Errorf("there is no room for %s to grow: %w", file.path, err)
		}
	}
	err := db.Write(ctx, func(tx *Tx) error { return tx.execAll(ctx, db.trialWrites("messages")) })
	if err != nil {
		return err
	}
	keys := db.keys.Load()
	if keys == nil {
		return nil
	}
	for _, statement := range db.trialWrites(keys.Table) {
		if _, err := keys.Pool.ExecContext(ctx, statement); err != nil {
			return fmt.Errorf("write beside the pairing keys: %w", err)
		}
	}
	return nil
}

// trialWrites returns statements that change no data, but need the same locks and rights as a write to a table,
// and commit something to the log.
func (db *DB) trialWrites(table string) []string {
	touch := `DELETE FROM ` + table + ` WHERE 1 = 0`
	if db.postgres {
		return []string{touch, `UPDATE scrubbing SET erasures = erasures`}
	}
	// SQLite would skip an update that changes nothing. Nothing else uses this number.
	return []string{touch, `PRAGMA user_version = 0`}
}

// noteFailure counts a transaction's error if the database caused it, and remembers a fault that will last.
// An error of the caller's own is ignored.
func (db *DB) noteFailure(err error) {
	code := sqliteCode(err)
	switch {
	case IsDamage(err):
		db.lastingFault.Store(&lastingFault{ErrDamaged, Forever()})
	case postgres.IsDiskFault(err):
		db.lastingFault.Store(&lastingFault{err, time.Now().Add(serverFaultMemory)})
	case code == sqlitelib.SQLITE_OK && !postgres.IsFault(err):
		return
	}
	db.failures.Add(1)
}

// sqliteCode is an error's primary result code, or SQLITE_OK if it isn't SQLite's.
func sqliteCode(err error) int {
	if fault, ok := errors.AsType[*sqlite.Error](err); ok {
		return fault.Code() & 0xff
	}
	return sqlitelib.SQLITE_OK
}
