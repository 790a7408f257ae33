package store_test

import (
	"path/filepath"
	"testing"

	"beckon/internal/store"
)

// SQLite could choose this partial index only by compiling the query again for its argument.
func TestAnArgumentDoesNotChangeAPlan(t *testing.T) {
	file, err := store.OpenFile(t.Context(), filepath.Join(t.TempDir(), "plans.db"))
	must(t, err)
	defer file.Close()
	pool, err := file.Pool("", 1)
	must(t, err)
	defer pool.Close()
	_, err = pool.ExecContext(t.Context(), `
		CREATE TABLE boats (kind TEXT, length INTEGER, name TEXT);
		CREATE INDEX kayaks ON boats (length) WHERE kind = 'kayak'`)
	must(t, err)

	var id, parent, unused int
	var plan string
	row := pool.QueryRowContext(t.Context(),
		`EXPLAIN QUERY PLAN SELECT name FROM boats WHERE kind = $1 AND length = 4`, "kayak")
	must(t, row.Scan(&id, &parent, &unused, &plan))
	expect(t, "plan", plan, "SCAN boats")
}
