// Package storetest gives tests a real, empty database on the engine that they are run for.
package storetest

import (
	"context"
	"crypto/rand"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"beckon/internal/clock"
	"beckon/internal/postgres"
	"beckon/internal/programtest"
	"beckon/internal/store"
)

// OnPostgres reports whether BECKON_TEST_ENGINE asks for PostgreSQL in place of SQLite.
func OnPostgres() bool { return os.Getenv("BECKON_TEST_ENGINE") == "postgres" }

// Postgres creates a database on the server that BECKON_TEST_POSTGRES names, and returns its URL.
func Postgres(tb testing.TB) string {
	tb.Helper()
	server := os.Getenv("BECKON_TEST_POSTGRES")
	if server == "" {
		programtest.Missing(tb, "this test needs a PostgreSQL server: "+
			"set BECKON_TEST_POSTGRES to the URL of a user who may create databases")
	}
	address, err := url.Parse(server)
	check(tb, err)
	admin, err := postgres.Open(server, 1)
	check(tb, err)
	admin.SetMaxIdleConns(0)
	name := "beckon_test_" + strings.ToLower(rand.Text())
	_, err = admin.ExecContext(tb.Context(), `CREATE DATABASE `+name)
	check(tb, err)
	tb.Cleanup(func() {
		defer admin.Close()
		_, err := admin.ExecContext(context.Background(), `DROP DATABASE `+name+` WITH (FORCE)`)
		check(tb, err)
	})
	address.Path = name
	return address.String()
}

// Open opens a new store on the real clock. It is closed with the test.
func Open(tb testing.TB) *store.DB {
	tb.Helper()
	return OpenWithClock(tb, time.Now)
}

// OpenWithClock is Open for a test that sets the time.
func OpenWithClock(tb testing.TB, now clock.Clock) *store.DB {
	tb.Helper()
	return OpenAt(tb, Location(tb), now)
}

// Location returns the path or the URL of a new database without tables, on the engine that the tests are run for.
func Location(tb testing.TB) string {
	tb.Helper()
	if OnPostgres() {
		return Postgres(tb)
	}
	return filepath.Join(tb.TempDir(), "beckon.db")
}

// OpenAt opens the store at a location, and closes it with the test.
func OpenAt(tb testing.TB, location string, now clock.Clock) *store.DB {
	tb.Helper()
	db, err := store.Open(tb.Context(), location, now)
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
