package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"embed"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"syscall"

	"github.com/pressly/goose/v3"

	"beckon/internal/clock"
	"beckon/internal/lazyregexp"
	"beckon/internal/postgres"
)

//go:embed postgres/*.sql
var postgresMigrations embed.FS

func openPostgres(ctx context.Context, url string, now clock.Clock) (*DB, error) {
	writer, err := postgres.Open(url, 1)
	if err != nil {
		return nil, err
	}
	readers, _ := postgres.Open(url, maxReaders) // Only a bad URL fails, and this one has just been parsed.
	db := newDB(url, readers, writer, now)
	if err := db.migratePostgres(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", postgres.Describe(url), err), db.Close())
	}
	return db, nil
}

func (db *DB) migratePostgres(ctx context.Context) error {
	lock, err := postgres.AwaitLock(ctx, db.location, postgres.Migration)
	if errors.Is(err, syscall.EHOSTUNREACH) {
		return fmt.Errorf("%w; on a Mac, allow Beckon under System Settings > Privacy & Security > Local Network", err)
	}
	if err != nil {
		return err
	}
	defer lock.Release()
	if err := db.migrate(ctx, goose.DialectPostgres, postgresMigrations, "postgres"); err != nil {
		return err
	}
	return db.checkIndexVersion(ctx)
}

// IsLocked reports whether any node holds a lock. It is for PostgreSQL only.
func (r Reader) IsLocked(ctx context.Context, key postgres.Key) (bool, error) {
	return queryValue[bool](ctx, r, `
		SELECT EXISTS (SELECT 1 FROM pg_locks
			WHERE locktype = 'advisory' AND granted AND classid = 0 AND objid::bigint = $1
				AND database = (SELECT oid FROM pg_database WHERE datname = current_database()))`, key)
}

var parameter = lazyregexp.New(`\$\d+`)

// withParameterTypes gives each parameter its argument's type. SQLite takes a value as it comes, where PostgreSQL
// would guess from the statement, and often guess text or a 32-bit integer.
func withParameterTypes(query string, args []any) string {
	return parameter.ReplaceAllStringFunc(query, func(name string) string {
		n, _ := strconv.Atoi(name[1:]) // The pattern has only digits.
		switch args[n-1].(type) {
		case string, sql.NullString:
			return name + "::text"
		case []byte:
			return name + "::bytea"
		case float64:
			return name + "::float8"
		default:
			return name + "::bigint"
		}
	})
}

// postgresArguments turns arguments into the few types that the columns have.
func postgresArguments(args []any) ([]any, error) {
	plain := make([]any, len(args))
	for i, arg := range args {
		if absent, ok := arg.(sql.NullString); ok && !absent.Valid {
			plain[i] = absent
			continue
		}
		converted, err := driver.DefaultParameterConverter.ConvertValue(arg)
		if err != nil {
			return nil, err
		}
		switch v := converted.(type) {
		case bool:
			plain[i] = int64(0)
			if v {
				plain[i] = int64(1)
			}
		case string:
			// PostgreSQL refuses NUL bytes and invalid UTF-8, and a message that can't be stored holds up all others.
			plain[i] = strings.ToValidUTF8(strings.ReplaceAll(v, "\x00", "\uFFFD"), "\uFFFD")
		default:
			plain[i] = v
		}
	}
	return plain, nil
}
