package storetest

import (
	"context"
	"crypto/rand"
	"database/sql"
	"net/url"
	"os"
	"strings"
	"testing"

	"beckon/internal/postgres"
	"beckon/internal/programtest"
)

// emptyTemplate is what PostgreSQL copies unless it is told otherwise.
const emptyTemplate = "template1"

// Postgres creates a database without tables on the server that BECKON_TEST_POSTGRES names, and returns its URL.
func Postgres(tb testing.TB) string {
	tb.Helper()
	return connectToServer(tb).createForTest(emptyTemplate)
}

// server is the PostgreSQL server on which a test creates databases.
type server struct {
	tb      testing.TB
	address url.URL
	admin   *sql.DB
}

func connectToServer(tb testing.TB) server {
	tb.Helper()
	location := os.Getenv("BECKON_TEST_POSTGRES")
	if location == "" {
		programtest.Missing(tb, "this test needs a PostgreSQL server: "+
			"set BECKON_TEST_POSTGRES to the URL of a user who may create databases")
	}
	address, err := url.Parse(location)
	check(tb, err)
	admin, err := postgres.Open(location, 1)
	check(tb, err)
	admin.SetMaxIdleConns(0)
	tb.Cleanup(func() { check(tb, admin.Close()) })
	return server{tb: tb, address: *address, admin: admin}
}

func (s server) urlOf(database string) string {
	address := s.address
	address.Path = database
	return address.String()
}

// createForTest copies a template to a database that is dropped with the test, and returns its URL.
func (s server) createForTest(template string) string {
	s.tb.Helper()
	return s.urlOf(s.create(template))
}

// create copies a template, and returns the copy's name. What has that name at the end of the test is dropped.
func (s server) create(template string) string {
	s.tb.Helper()
	name := "beckon_test_" + strings.ToLower(rand.Text())
	_, err := s.admin.ExecContext(s.tb.Context(), `CREATE DATABASE `+name+` TEMPLATE `+template)
	check(s.tb, err)
	s.tb.Cleanup(func() {
		_, err := s.admin.ExecContext(context.Background(), `DROP DATABASE IF EXISTS `+name+` WITH (FORCE)`)
		check(s.tb, err)
	})
	return name
}

// ensureTemplate returns the name of a database that has its tables. A missing one is migrated under another name
// and then renamed, so that no other test copies half of it.
func (s server) ensureTemplate() string {
	s.tb.Helper()
	template := templateName(s.tb)
	if s.has(template) {
		return template
	}
	draft := s.create(emptyTemplate)
	migrate(s.tb, s.urlOf(draft))
	_, err := s.admin.ExecContext(s.tb.Context(), `ALTER DATABASE `+draft+` RENAME TO `+template)
	if s.has(template) {
		// The rename fails if another test was faster, and that test's template is as good.
		return template
	}
	s.tb.Fatalf("create the template %s: %v", template, err)
	return ""
}

func (s server) has(database string) bool {
	s.tb.Helper()
	var exists bool
	const query = `SELECT EXISTS (SELECT 1 FROM pg_database WHERE datname = $1)`
	check(s.tb, s.admin.QueryRowContext(s.tb.Context(), query, database).Scan(&exists))
	return exists
}
