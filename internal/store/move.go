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

// MoveIn copies SQLite files into this PostgreSQL database, all of them or nothing, and counts the rows on both
// sides. The files are opened read-only, and every table of theirs must exist here already.
func (db *DB) MoveIn(ctx context.Context, paths ...string) ([]Moved, error) {
	isUsed, err := queryValue[bool](ctx, db.Reader, `
		SELECT EXISTS (SELECT 1 FROM groups) OR EXISTS (SELECT 1 FROM whatsmeow_device)`)
	if err != nil {
		return nil, err
	}
	if isUsed {
		return nil, errors.New("the target holds a Beckon already; give an empty database")
	}
	conn, err := db.writer.Conn(ctx)
	if err != nil {
		return nil, err
	}
	defer conn.Close()
	var moved []Moved
	// COPY is not part of database/sql, so this needs the driver's own connection.
	err = conn.Raw(func(raw any) error {
		return pgx.BeginFunc(ctx, raw.(*stdlib.Conn).Conn(), func(tx pgx.Tx) (err error) {
			moved, err = moveFiles(ctx, tx, paths)
			return err
		})
	})
	return moved, err
}

func moveFiles(ctx context.Context, target pgx.Tx, paths []string) ([]Moved, error) {
	// The activity counts are copied too, so the triggers would count each message twice.
	_, err := target.Exec(ctx, `
		SET LOCAL idle_in_transaction_session_timeout = 0; ALTER TABLE messages DISABLE TRIGGER USER`)
	if err != nil {
		return nil, err
	}
	var moved []Moved
	for _, path := range paths {
		tables, err := moveFile(ctx, target, path)
		if err != nil {
			return nil, fmt.Errorf("copy %s: %w", path, err)
		}
		moved = append(moved, tables...)
	}
	_, err = target.Exec(ctx, `ALTER TABLE messages ENABLE TRIGGER USER; ANALYZE`)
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
	source := Reader{conn: snapshot}
	// In the order of their creation, parents come before the tables that refer to them.
	tables, err := queryAll(ctx, source, scanColumn[string], `
		SELECT name FROM sqlite_schema
		WHERE type = 'table' AND name NOT LIKE 'sqlite_%' AND name NOT LIKE 'message_terms%'
			AND name NOT IN ('goose_db_version', 'whatsmeow_version')
		ORDER BY rowid`)
	if err != nil {
		return nil, err
	}
	var moved []Moved
	for _, table := range tables {
		rows, err := moveTable(ctx, target, snapshot, table)
		if err != nil {
			return nil, fmt.Errorf("table %s: %w", table, err)
		}
		moved = append(moved, Moved{table, rows})
	}
	if !slices.Contains(tables, "messages") {
		// This is the file of the pairing keys, which has no sequences to move.
		return moved, nil
	}
	return moved, moveSequences(ctx, target, source)
}

// moveTable replaces a table's rows by those of the source, and checks that all of them arrived.
func moveTable(ctx context.Context, target pgx.Tx, source *sql.Tx, table string) (int64, error) {
	name := pgx.Identifier{table}.Sanitize()
	var want, got int64
	if err := source.QueryRowContext(ctx, `SELECT COUNT(*) FROM `+name).Scan(&want); err != nil {
		return 0, err
	}
	// Some tables have a single row, which a migration has already inserted.
	if _, err := target.Exec(ctx, `DELETE FROM `+name); err != nil {
		return 0, err
	}
	if err := copyRows(ctx, target, source, table); err != nil {
		return 0, err
	}
	if err := target.QueryRow(ctx, `SELECT COUNT(*) FROM `+name).Scan(&got); err != nil {
		return 0, err
	}
	if got != want {
		return 0, fmt.Errorf("%d rows arrived of %d", got, want)
	}
	return got, nil
}

func copyRows(ctx context.Context, target pgx.Tx, source *sql.Tx, table string) error {
	booleans, err := booleanColumns(ctx, target, table)
	if err != nil {
		return err
	}
	name := pgx.Identifier{table}
	rows, err := source.QueryContext(ctx, `SELECT * FROM `+name.Sanitize())
	if err != nil {
		return err
	}
	defer rows.Close()
	columns, err := rows.Columns()
	if err != nil {
		return err
	}
	_, err = target.CopyFrom(ctx, name, columns, pgx.CopyFromFunc(func() ([]any, error) {
		if !rows.Next() {
			return nil, rows.Err()
		}
		return readRowForPostgres(rows, columns, booleans)
	}))
	return err
}

// booleanColumns names a table's columns that are booleans in PostgreSQL. SQLite has integers in their place.
func booleanColumns(ctx context.Context, target pgx.Tx, table string) ([]string, error) {
	rows, err := target.Query(ctx, `
		SELECT attname::text FROM pg_attribute WHERE attrelid = $1::regclass AND atttypid = 'boolean'::regtype`, table)
	if err != nil {
		return nil, err
	}
	return pgx.CollectRows(rows, pgx.RowTo[string])
}

// readRowForPostgres reads SQLite's current row, and converts its values to the types of PostgreSQL's columns.
func readRowForPostgres(rows *sql.Rows, columns, booleans []string) ([]any, error) {
	values := make([]any, len(columns))
	pointers := make([]any, len(columns))
	for i := range values {
		pointers[i] = &values[i]
	}
	if err := rows.Scan(pointers...); err != nil {
		return nil, err
	}
	values, err := postgresArguments(values)
	if err != nil {
		return nil, err
	}
	for i, value := range values {
		blob, isBlob := value.([]byte)
		switch {
		case isBlob && blob == nil:
			// SQLite's driver gives an empty blob as nil, which PostgreSQL would store as NULL.
			values[i] = []byte{}
		case value != nil && slices.Contains(booleans, columns[i]):
			values[i] = value != int64(0)
		}
	}
	return values, nil
}

// moveSequences copies the last ID that each table gave out, so that the IDs of erased rows are not used again.
func moveSequences(ctx context.Context, target pgx.Tx, source Reader) error {
	type sequence struct {
		table string
		id    int64
	}
	scan := func(row scanner) (sequence, error) {
		var s sequence
		err := row.Scan(&s.table, &s.id)
		return s, err
	}
	sequences, err := queryAll(ctx, source, scan, `
		SELECT name, seq FROM sqlite_sequence WHERE seq > 0 AND name <> 'goose_db_version'`)
	if err != nil {
		return err
	}
	for _, last := range sequences {
		_, err := target.Exec(ctx, `SELECT setval(pg_get_serial_sequence($1, 'id'), $2)`, last.table, last.id)
		if err != nil {
			return err
		}
	}
	return nil
}
