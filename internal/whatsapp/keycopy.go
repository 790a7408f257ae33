package whatsapp

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"
)

// ErrNotPaired means that there are no pairing keys to copy.
var ErrNotPaired = errors.New("no number is linked")

// copyLockTimeout is how long a copy waits for another connection.
const copyLockTimeout = 10 * time.Second

// CopyKeys writes a consistent copy of the key file at path to a new file, while the link goes on using it. The copy
// lacks the messages that the library keeps there, since no erasure would reach them.
func CopyKeys(ctx context.Context, path, copyPath string) error {
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		return ErrNotPaired
	}
	if err := copyKeyFile(ctx, path, copyPath); err != nil {
		return fmt.Errorf("copy the pairing keys: %w", err)
	}
	if err := removeMessages(ctx, copyPath); err != nil {
		return fmt.Errorf("remove messages from the copy of the pairing keys: %w", err)
	}
	return nil
}

func copyKeyFile(ctx context.Context, path, copyPath string) (err error) {
	db, err := openDatabase(path, copyLockTimeout)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	var isPaired bool
	if err := db.QueryRowContext(ctx, `SELECT EXISTS (SELECT 1 FROM whatsmeow_device)`).Scan(&isPaired); err != nil {
		return err
	}
	if !isPaired {
		return ErrNotPaired
	}
	if err := makePrivate(copyPath); err != nil {
		return err
	}
	_, err = db.ExecContext(ctx, `VACUUM INTO $1`, copyPath)
	return err
}

func removeMessages(ctx context.Context, path string) (err error) {
	db, err := openDatabase(path, copyLockTimeout)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, db.Close()) }()
	// Making the copy can leave pieces of rows in unused parts of its pages. Only VACUUM removes those.
	_, err = db.ExecContext(ctx, `
		PRAGMA journal_mode = DELETE;
		PRAGMA temp_store = MEMORY;
		DELETE FROM whatsmeow_retry_buffer;
		UPDATE whatsmeow_event_buffer SET plaintext = NULL WHERE plaintext IS NOT NULL;
		VACUUM`)
	return err
}
