package store

import (
	"database/sql"
	"fmt"
	"path/filepath"
	"slices"
	"testing"
)

// openReusingConn returns one connection to a new file that has the numbers 1 to 3.
func openReusingConn(t *testing.T) *sql.Conn {
	t.Helper()
	t.Parallel()
	file, err := OpenFile(t.Context(), filepath.Join(t.TempDir(), "numbers.db"))
	require(t, err)
	pool, err := file.Pool("_pragma=synchronous(OFF)", 1)
	require(t, err)
	conn, err := pool.Conn(t.Context())
	require(t, err)
	t.Cleanup(func() {
		require(t, conn.Close())
		require(t, pool.Close())
		require(t, file.Close())
	})
	_, err = conn.ExecContext(t.Context(), `
		CREATE TABLE numbers (n INTEGER UNIQUE); INSERT INTO numbers (n) VALUES (1), (2), (3)`)
	require(t, err)
	return conn
}

func idleStatements(t *testing.T, conn *sql.Conn) (idle map[string]sqliteStatement) {
	t.Helper()
	require(t, conn.Raw(func(raw any) error {
		idle = raw.(*reusingConn).idle
		return nil
	}))
	return idle
}

func readNumber(t *testing.T, conn *sql.Conn, query string, args ...any) (n int) {
	t.Helper()
	require(t, conn.QueryRowContext(t.Context(), query, args...).Scan(&n))
	return n
}

func TestAQueryIsCompiledOnce(t *testing.T) {
	conn := openReusingConn(t)
	const query = `SELECT n + $1 FROM numbers ORDER BY n`
	first := readNumber(t, conn, query, 10)
	compiled := idleStatements(t, conn)[query]
	second := readNumber(t, conn, query, 20)
	if first != 11 || second != 21 {
		t.Errorf("got %d and %d, want 11 and 21", first, second)
	}
	if compiled == nil || compiled != idleStatements(t, conn)[query] {
		t.Error("the second run did not use the first one's statement")
	}
}

func TestAQueryRunsAgainWhileItsRowsAreBeingRead(t *testing.T) {
	conn := openReusingConn(t)
	const query = `SELECT n FROM numbers WHERE n >= $1 ORDER BY n`
	readNumber(t, conn, query, 1)
	rows, err := conn.QueryContext(t.Context(), query, 1)
	require(t, err)
	defer rows.Close()
	var got []int
	for rows.Next() && len(got) < 10 {
		var n int
		require(t, rows.Scan(&n))
		got = append(got, n, readNumber(t, conn, query, 3))
	}
	require(t, rows.Err())
	if want := []int{1, 3, 2, 3, 3, 3}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAStatementWorksAfterItHasFailed(t *testing.T) {
	conn := openReusingConn(t)
	const insert = `INSERT INTO numbers (n) VALUES ($1)`
	if _, err := conn.ExecContext(t.Context(), insert, 3); err == nil {
		t.Fatal("a number was stored twice")
	}
	_, err := conn.ExecContext(t.Context(), insert, 4)
	require(t, err)
	if got := readNumber(t, conn, `SELECT SUM(n) FROM numbers`); got != 10 {
		t.Errorf("the sum is %d, want 10", got)
	}
}

// SQLite carries out most pragmas while it compiles them.
func TestAPragmaTakesEffectEachTime(t *testing.T) {
	conn := openReusingConn(t)
	for _, pragma := range []string{"foreign_keys", "secure_delete", "synchronous", "busy_timeout"} {
		for _, want := range []int{1, 0, 1, 0} {
			_, err := conn.ExecContext(t.Context(), fmt.Sprintf(`PRAGMA %s = %d`, pragma, want))
			require(t, err)
			if got := readNumber(t, conn, `PRAGMA `+pragma); got != want {
				t.Errorf("%s is %d, want %d", pragma, got, want)
			}
		}
	}
}

func TestKeptStatementsAreLimited(t *testing.T) {
	conn := openReusingConn(t)
	for n := range 2 * maxIdleStatements {
		if got := readNumber(t, conn, fmt.Sprint(`SELECT `, n)); got != n {
			t.Fatalf("got %d, want %d", got, n)
		}
		if kept := len(idleStatements(t, conn)); kept > maxIdleStatements {
			t.Fatalf("%d statements are kept", kept)
		}
	}
}
