package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"beckon/internal/chat"
)

// scanner is a *sql.Row or a *sql.Rows.
type scanner interface{ Scan(into ...any) error }

// adaptToEngine converts a query and its arguments, which are written for SQLite.
func (r Reader) adaptToEngine(query string, args []any) (string, []any, error) {
	if !r.postgres {
		return query, args, nil
	}
	args, err := postgresArguments(args)
	if err != nil {
		return "", nil, err
	}
	return withParameterTypes(query, args), args, nil
}

// queryOne reads a query's first row, if it has any.
func queryOne[T any](
	ctx context.Context, r Reader, scan func(scanner) (T, error), query string, args ...any,
) (T, bool, error) {
	var none T
	query, args, err := r.adaptToEngine(query, args)
	if err != nil {
		return none, false, fmt.Errorf("query the database: %w", err)
	}
	value, err := scan(r.conn.QueryRowContext(ctx, query, args...))
	if errors.Is(err, sql.ErrNoRows) {
		return none, false, nil
	}
	if err != nil {
		return none, false, fmt.Errorf("query the database: %w", err)
	}
	return value, true, nil
}

// queryValue reads the single column of a query's first row, or zero if it has none.
func queryValue[T any](ctx context.Context, r Reader, query string, args ...any) (T, error) {
	found, _, err := queryOne(ctx, r, scanColumn[T], query, args...)
	return found, err
}

func scanColumn[T any](row scanner) (T, error) {
	var found T
	err := row.Scan(&found)
	return found, err
}

// queryAll reads every row of a query.
func queryAll[T any](
	ctx context.Context, r Reader, scan func(scanner) (T, error), query string, args ...any,
) ([]T, error) {
	query, args, err := r.adaptToEngine(query, args)
	if err != nil {
		return nil, fmt.Errorf("query the database: %w", err)
	}
	rows, err := r.conn.QueryContext(ctx, query, args...)
	if err != nil {
		return nil, fmt.Errorf("query the database: %w", err)
	}
	defer rows.Close()
	var found []T
	for rows.Next() {
		item, err := scan(rows)
		if err != nil {
			return nil, fmt.Errorf("read a row: %w", err)
		}
		found = append(found, item)
	}
	return found, rows.Err()
}

func (tx *Tx) exec(ctx context.Context, statement string, args ...any) error {
	_, err := tx.execAndCount(ctx, statement, args...)
	return err
}

// execAll runs statements that all take the same arguments.
func (tx *Tx) execAll(ctx context.Context, statements []string, args ...any) error {
	for _, statement := range statements {
		if err := tx.exec(ctx, statement, args...); err != nil {
			return err
		}
	}
	return nil
}

// execAndCount runs a statement and counts the rows that it changed.
func (tx *Tx) execAndCount(ctx context.Context, statement string, args ...any) (int, error) {
	statement, args, err := tx.adaptToEngine(statement, args)
	if err != nil {
		return 0, fmt.Errorf("write to the database: %w", err)
	}
	result, err := tx.conn.ExecContext(ctx, statement, args...)
	if err != nil {
		return 0, fmt.Errorf("write to the database: %w", err)
	}
	count, err := result.RowsAffected()
	return int(count), err
}

// orNull stores a zero ID as NULL.
func orNull[T ~int64](id T) sql.NullInt64 { return sql.NullInt64{Int64: int64(id), Valid: id != 0} }

// textOrNull stores an empty text as NULL.
func textOrNull[T ~string](text T) sql.NullString {
	return sql.NullString{String: string(text), Valid: text != ""}
}

// millis converts a time to its stored form: Unix milliseconds, or 0 for the zero time.
func millis(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}

// storedTime scans what millis stored.
type storedTime time.Time

func (i *storedTime) Scan(stored any) error {
	var ms sql.NullInt64
	if err := ms.Scan(stored); err != nil {
		return err
	}
	*i = storedTime{}
	if ms.Int64 != 0 {
		*i = storedTime(time.UnixMilli(ms.Int64))
	}
	return nil
}

// timeOf lets Scan read a stored time into t.
func timeOf(t *time.Time) *storedTime { return (*storedTime)(t) }

func scanTime(row scanner) (time.Time, error) {
	var t time.Time
	err := row.Scan(timeOf(&t))
	return t, err
}

// joinedIDs makes one value of a column of IDs, which is several times quicker to read than a row for each.
const joinedIDs = `string_agg(CAST(id AS TEXT), ' ')`

// idList scans what joinedIDs made, into rising order.
type idList []chat.MessageID

func (l *idList) Scan(stored any) error {
	var joined sql.NullString
	if err := joined.Scan(stored); err != nil {
		return err
	}
	*l = make(idList, 0, strings.Count(joined.String, " ")+1)
	for field := range strings.FieldsSeq(joined.String) {
		id, err := strconv.ParseInt(field, 10, 64)
		if err != nil {
			return fmt.Errorf("read an ID: %w", err)
		}
		*l = append(*l, chat.MessageID(id))
	}
	slices.Sort(*l)
	return nil
}
