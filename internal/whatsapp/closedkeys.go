package whatsapp

import (
	"context"
	"database/sql"
	"errors"
	"io/fs"
	"os"

	beckonstore "beckon/internal/store"
)

// HoldsPairing reports whether the key file at path has a linked device's keys. The file may be missing.
func HoldsPairing(ctx context.Context, path string) (bool, error) {
	var isPaired bool
	err := useTable(ctx, path, "whatsmeow_device", func(db *sql.DB) error {
		return db.QueryRowContext(ctx, "SELECT EXISTS (SELECT 1 FROM whatsmeow_device)").Scan(&isPaired)
	})
	return isPaired, err
}

// RetractAll is Retract for every outgoing message, in a key file that no one else has open.
func RetractAll(ctx context.Context, path string) error {
	return useTable(ctx, path, "whatsmeow_retry_buffer", func(db *sql.DB) error {
		if _, err := db.ExecContext(ctx, "DELETE FROM whatsmeow_retry_buffer"); err != nil {
			return err
		}
		return beckonstore.ScrubFile(ctx, db)
	})
}

// useTable opens the key file for a moment. It does nothing if the file or the table is missing.
func useTable(ctx context.Context, path, table string, use func(*sql.DB) error) (err error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	db, err := openDatabase(path, retractLockTimeout)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	const findTable = "SELECT EXISTS (SELECT 1 FROM sqlite_schema WHERE name = $1)"
	var hasTable bool
	if err := db.QueryRowContext(ctx, findTable, table).Scan(&hasTable); err != nil {
		return err
	}
	if !hasTable {
		return nil
	}
	return use(db)
}
