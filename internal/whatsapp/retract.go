package whatsapp

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"modernc.org/sqlite"
	sqlitelib "modernc.org/sqlite/lib"

	"beckon/internal/postgres"
)

// retractLockTimeout is short because a checkpoint that waits for a reader holds up every writer.
const retractLockTimeout = time.Second

// Retract erases outgoing messages from the key file at path, where the library keeps them and what
// they quote for a week, to answer a member who could not decrypt one. The file may be missing, or
// open in any process. If done is false another connection was in the way, and the call must be repeated.
func Retract(ctx context.Context, path string, messageIDs []string) (done bool, err error) {
	if postgres.IsURL(path) {
		err := retractFromServer(ctx, path, messageIDs)
		return err == nil, err
	}
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		return true, nil
	}
	db, err := openDatabase(path, retractLockTimeout)
	if err != nil {
		return false, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	if err = eraseSent(ctx, db, messageIDs); err == nil {
		err = truncateLog(ctx, db)
	}
	if isBusy(err) {
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("retract sent messages: %w", err)
	}
	return true, nil
}

func eraseSent(ctx context.Context, db *sql.DB, messageIDs []string) error {
	// A first start that was cut short leaves a file without tables.
	var tables int
	err := db.QueryRowContext(ctx, "SELECT count(*) FROM sqlite_schema WHERE name = 'whatsmeow_retry_buffer'").Scan(&tables)
	if err != nil || tables == 0 {
		return err
	}
	// No index begins with the ID, so each statement reads the whole table.
	for ids := range slices.Chunk(messageIDs, 500) {
		marks, args := make([]string, len(ids)), make([]any, len(ids))
		for i, id := range ids {
			marks[i], args[i] = fmt.Sprint("$", i+1), id
		}
		statement := "DELETE FROM whatsmeow_retry_buffer WHERE message_id IN (" + strings.Join(marks, ", ") + ")"
		if _, err := db.ExecContext(ctx, statement, args...); err != nil {
			return err
		}
	}
	return nil
}

func isBusy(err error) bool {
	fault, is := errors.AsType[*sqlite.Error](err)
	return errors.Is(err, errLogInUse) || is && fault.Code()&0xff == sqlitelib.SQLITE_BUSY
}

func retractFromServer(ctx context.Context, url string, messageIDs []string) (err error) {
	db, err := postgres.Open(url, 1)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	var exists bool
	if err := db.QueryRowContext(ctx, `SELECT to_regclass('whatsmeow_retry_buffer') IS NOT NULL`).Scan(&exists); err != nil || !exists {
		return err
	}
	_, err = db.ExecContext(ctx, `DELETE FROM whatsmeow_retry_buffer WHERE message_id = ANY($1)`, messageIDs)
	return err
}
