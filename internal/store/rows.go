package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"time"
)

// scanner is a row, alone or among others.
type scanner interface{ Scan(into ...any) error }

// one reads a query's first row, if it has any.
func one[T any](ctx context.Context, r Reader, scan func(scanner) (T, error), query string, args ...any) (T, bool, error) {
	var none T
	statement, err := r.conn.prepare(ctx, query)
	if err != nil {
		return none, false, fmt.Errorf("query the database: %w", err)
	}
	value, err := scan(statement.QueryRowContext(ctx, args...))
	if err != nil {
		if errors.Is(err, sql.ErrNoRows) {
			return none, false, nil
		}
		return none, false, fmt.Errorf("query the database: %w", err)
	}
	return value, true, nil
}

// value reads the single column of a query's first row, or zero if it has none.
func value[T any](ctx context.Context, r Reader, query string, args ...any) (T, error) {
	found, _, err := one(ctx, r, column[T], query, args...)
	return found, err
}

func column[T any](row scanner) (T, error) {
	var found T
	err := row.Scan(&found)
	return found, err
}

// all reads every row of a query.
func all[T any](ctx context.Context, r Reader, scan func(scanner) (T, error), query string, args ...any) ([]T, error) {
	statement, err := r.conn.prepare(ctx, query)
	if err != nil {
		return nil, fmt.Errorf("query the database: %w", err)
	}
	rows, err := statement.QueryContext(ctx, args...)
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
	_, err := tx.changed(ctx, statement, args...)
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

// changed runs a statement and counts the rows that it changed.
func (tx *Tx) changed(ctx context.Context, statement string, args ...any) (int, error) {
	compiled, err := tx.conn.prepare(ctx, statement)
	if err != nil {
		return 0, fmt.Errorf("write to the database: %w", err)
	}
	result, err := compiled.ExecContext(ctx, args...)
	if err != nil {
		return 0, fmt.Errorf("write to the database: %w", err)
	}
	count, err := result.RowsAffected()
	return int(count), err
}

// orNull stores a zero value as NULL.
func orNull[T comparable](v T) sql.Null[T] {
	var zero T
	return sql.Null[T]{V: v, Valid: v != zero}
}

// millis is how a time is stored.
func millis(t time.Time) int64 {
	if t.IsZero() {
		return 0
	}
	return t.UnixMilli()
}

// instant scans what millis stored.
type instant time.Time

func (i *instant) Scan(stored any) error {
	var ms sql.NullInt64
	if err := ms.Scan(stored); err != nil {
		return err
	}
	*i = instant{}
	if ms.Int64 != 0 {
		*i = instant(time.UnixMilli(ms.Int64))
	}
	return nil
}

func timeOf(t *time.Time) *instant { return (*instant)(t) }

func timeColumn(row scanner) (time.Time, error) {
	var t time.Time
	err := row.Scan(timeOf(&t))
	return t, err
}
