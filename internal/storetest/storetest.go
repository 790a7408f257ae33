// Package storetest gives tests a real, empty database on the engine that they are run for.
package storetest

import (
	"database/sql"
	"os"
	"path/filepath"
	"testing"
	"time"

	"beckon/internal/clock"
	"beckon/internal/postgres"
	"beckon/internal/store"
)

// OnPostgres reports whether BECKON_TEST_ENGINE asks for PostgreSQL in place of SQLite.
func OnPostgres() bool { return os.Getenv("BECKON_TEST_ENGINE") == "postgres" }

// Open opens a new store on the real clock. It is closed with the test.
func Open(tb testing.TB) *store.DB {
	tb.Helper()
	return OpenWithClock(tb, time.Now)
}

// OpenWithClock is Open for a test that sets the time.
func OpenWithClock(tb testing.TB, now clock.Clock) *store.DB {
	tb.Helper()
	return OpenAt(tb, Migrated(tb), now)
}

// Location returns the path or the URL of a new database without tables, on the engine that the tests are run for.
func Location(tb testing.TB) string {
	tb.Helper()
	if OnPostgres() {
		return Postgres(tb)
	}
	return filepath.Join(tb.TempDir(), "beckon.db")
}

// Migrated is Location for a database that has its tables already. It is a copy of a template, since running the
// migrations takes longer than most tests do.
func Migrated(tb testing.TB) string {
	tb.Helper()
	if OnPostgres() {
		server := connectToServer(tb)
		return server.createForTest(server.ensureTemplate())
	}
	path := filepath.Join(QuickDir(tb), "beckon.db")
	CopyTemplate(tb, path)
	return path
}

// OpenAt opens the store at a location, and closes it with the test.
func OpenAt(tb testing.TB, location string, now clock.Clock) *store.DB {
	tb.Helper()
	db, err := store.Open(tb.Context(), location, now)
	check(tb, err)
	tb.Cleanup(func() { check(tb, db.Close()) })
	return db
}

// Connect reaches a database without the store, and without migrating it, until the test ends.
func Connect(tb testing.TB, location string) *sql.DB {
	tb.Helper()
	var db *sql.DB
	var err error
	if postgres.IsURL(location) {
		db, err = postgres.Open(location, 2)
	} else {
		const options = "?_pragma=busy_timeout(10000)&_pragma=synchronous(OFF)"
		db, err = sql.Open("sqlite", location+options)
	}
	check(tb, err)
	tb.Cleanup(func() { check(tb, db.Close()) })
	return db
}

// SQLiteOnly skips a test of something that only a file has.
func SQLiteOnly(tb testing.TB) {
	tb.Helper()
	if OnPostgres() {
		tb.Skip("this holds only for SQLite")
	}
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}
