package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"

	"github.com/jackc/pgx/v5"
	"github.com/jackc/pgx/v5/stdlib"
)

// Moved is how many rows of a table were copied. Its JSON is a public interface.
type Moved struct {
	Table string `json:"table"`
	Rows  int64  `json:"rows"`
}

// MoveIn copies SQLite files into this PostgreSQL database, all of them or nothing, and counts both
// sides. The files are opened read-only, and every table of theirs must exist here already.
func (db *DB) MoveIn(ctx context.Context, paths ...string) (moved []Moved, err error) {
	used, err := queryValue[bool](ctx, db.Reader, `SELECT EXISTS (SELECT 1 FROM groups) OR EXISTS (SELECT 1 FROM whatsmeow_device)`)
	if err != nil {
		return nil, err
	} else if used {
		return nil, errors.New("the target holds a Beckon already; give an empty database")
	}
	conn, err := db.writer.Conn(ctx)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	err = conn.Raw(func(raw any) error {
		return pgx.BeginFunc(ctx, raw.(*stdlib.Conn).Conn(), func(tx pgx.Tx) error {
			// The activity counts are copied too, and would be counted twice.
			if _, err := tx.Exec(ctx, `SET LOCAL idle_in_transaction_session_timeout = 0; ALTER TABLE messages DISABLE TRIGGER USER`); err != nil {
				return err
			}
			for _, path := range paths {
				tables, err := moveFile(ctx, tx, path)
				if moved = append(moved, tables...); err != nil {
					return fmt.Errorf("copy %s: %w", path, err)
				}
			}
			_, err := tx.Exec(ctx, `ALTER TABLE messages ENABLE TRIGGER USER; ANALYZE`)
			return err
		})
	})
	return moved, err
}

func moveFile(ctx context.Context, target pgx.Tx, path string) ([]Moved, error) {
	pool, err := connect(path, "mode=ro&_pragma=busy_timeout(10000)")
	if err != nil {
		return nil, err
	}
	defer pool.Close()
	snapshot, err := pool.BeginTx(ctx, &sql.TxOptions{ReadOnly: true})
	if err != nil {
		return nil, err
	}
	defer func() { _ = snapshot.Rollback() }() // Nothing was written.
	source := Reader{conn: &txStatements{shared: &statements{}, tx: snapshot, bound: map[string]*sql.Stmt{}}}
	// In the order of their creation, parents come before the tables that refer to them.
	tables, err := queryAll(ctx, source, scanColumn[string], `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite_%'
		AND name NOT LIKE 'message_terms%' AND name NOT IN ('goose_db_version', 'whatsmeow_version') ORDER BY rowid`)
	var moved []Moved
	for _, table := range tables {
		rows, err := moveTable(ctx, target, snapshot, table)
		if err != nil {
			return nil, fmt.Errorf("table %s: %w", table, err)
		}
		moved = append(moved, Moved{table, rows})
	}
	if err != nil || !slices.Contains(tables, "messages") {
		return moved, err
	}
	return moved, moveSequences(ctx, target, source)
}

func moveTable(ctx context.Context, target pgx.Tx, source *sql.Tx, table string) (int64, error) {
	name := pgx.Identifier{table}
	var want, got int64
	if err := source.QueryRowContext(ctx, `SELECT COUNT(*) FROM `+name.Sanitize()).Scan(&want); err != nil {
		return 0, err
	}
	flags, _ := target.Query(ctx, `SELECT attname::text FROM pg_attribute WHERE attrelid = $1::regclass AND atttypid = 'boolean'::regtype`, table)
	booleans, err := pgx.CollectRows(flags, pgx.RowTo[string]) // It reports the query's error too.
	if err != nil {
		return 0, err
	}
	// A migration has put the one row into some tables.
	if _, err := target.Exec(ctx, `DELETE FROM `+name.Sanitize()); err != nil {
		return 0, err
	}
	rows, err := source.QueryContext(ctx, `SELECT * FROM `+name.Sanitize())
	if err != nil {
		return 0, err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return 0, err
	}
	_, err = target.CopyFrom(ctx, name, columns, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		return readRowForPostgres(rows, columns, booleans)
	}))
	if err == nil {
		err = target.QueryRow(ctx, `SELECT COUNT(*) FROM `+name.Sanitize()).Scan(&got)
	}
	if err == nil && got != want {
		err = fmt.Errorf("%d rows arrived of %d", got, want)
	}
	return got, err
}

func readRowForPostgres(rows *sql.Rows, columns, booleans []string) ([]any, error) {
	values, into := make([]any, len(columns)), make([]any, len(columns))
	for i := range values {
		into[i] = &values[i]
	}
	if err := rows.Scan(into...); err != nil {
		return nil, err
	}
	values, err := postgresArguments(values)
	for i, v := range values {
		if blob, isBlob := v.([]byte); isBlob && blob == nil {
			values[i] = []byte{}
		} else if v != nil && slices.Contains(booleans, columns[i]) {
			values[i] = v != int64(0)
		}
	}
	return values, err
}

// moveSequences keeps the IDs of erased rows from being used again.
func moveSequences(ctx context.Context, target pgx.Tx, source Reader) error {
	type sequence struct {
		table string
		id    int64
	}
	sequences, err := queryAll(ctx, source, func(row scanner) (s sequence, err error) {
		err = row.Scan(&s.table, &s.id)
		return s, err
	}, `SELECT name, seq FROM sqlite_sequence WHERE seq > 0 AND name <> 'goose_db_version'`)
	for _, last := range sequences {
		if _, err := target.Exec(ctx, `SELECT setval(pg_get_serial_sequence($1, 'id'), $2)`, last.table, last.id); err != nil {
			return err
		}
	}
	return err
}
