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
	beckonstore "beckon/internal/store"
)

// retractLockTimeout is short because a checkpoint that waits for a reader holds up every writer.
const retractLockTimeout = time.Second

// Retract erases outgoing messages from the key file at path, where the library keeps them and what
// they quote for a week, to answer a member who could not decrypt one. The file may be missing, or
// open in any process. If done is false another connection was in the way, and the call must be repeated.
func Retract(ctx context.Context, path string, messageIDs []string) (done bool, err error) {
	if postgres.IsURL(path) {
		if err := retractFromServer(ctx, path, messageIDs); err != nil {
			return false, err
		}
		return true, nil
	}
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		return true, nil
	}
	db, err := openDatabase(path, retractLockTimeout)
	if err != nil {
		return false, err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	err = retractFromFile(ctx, db, messageIDs)
	if isBusy(err) {
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("retract sent messages: %w", err)
	}
	return true, nil
}

// retractFromFile deletes the messages, and then the copies of their text in unused space and in the write-ahead log.
func retractFromFile(ctx context.Context, db *sql.DB, messageIDs []string) error {
	if err := eraseSent(ctx, db, messageIDs); err != nil {
		return err
	}
	return beckonstore.ScrubFile(ctx, db)
}

func eraseSent(ctx context.Context, db *sql.DB, messageIDs []string) error {
	// A first start that was cut short leaves a file without tables.
	const countTables = "SELECT count(*) FROM sqlite_schema WHERE name = 'whatsmeow_retry_buffer'"
	var tables int
	if err := db.QueryRowContext(ctx, countTables).Scan(&tables); err != nil {
		return err
	}
	if tables == 0 {
		return nil
	}
	// No index begins with the ID, so each statement reads the whole table.
	for ids := range slices.Chunk(messageIDs, 500) {
		marks := make([]string, len(ids))
		args := make([]any, len(ids))
		for i, id := range ids {
			marks[i] = fmt.Sprint("$", i+1)
			args[i] = id
		}
		statement := "DELETE FROM whatsmeow_retry_buffer WHERE message_id IN (" + strings.Join(marks, ", ") + ")"
		if _, err := db.ExecContext(ctx, statement, args...); err != nil {
			return err
		}
	}
	return nil
}

// isBusy reports whether err means that another connection was in the way.
func isBusy(err error) bool {
	if errors.Is(err, beckonstore.ErrLogInUse) {
		return true
	}
	fault, fromSQLite := errors.AsType[*sqlite.Error](err)
	// The low byte of an extended result code is the primary code.
	return fromSQLite && fault.Code()&0xff == sqlitelib.SQLITE_BUSY
}

func retractFromServer(ctx context.Context, url string, messageIDs []string) (err error) {
	db, err := postgres.Open(url, 1)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	const tableExists = `SELECT to_regclass('whatsmeow_retry_buffer') IS NOT NULL`
	var exists bool
	if err := db.QueryRowContext(ctx, tableExists).Scan(&exists); err != nil {
		return err
	}
	if !exists {
		return nil
	}
	_, err = db.ExecContext(ctx, `DELETE FROM whatsmeow_retry_buffer WHERE message_id = ANY($1)`, messageIDs)
	return err
}
