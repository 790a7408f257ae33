package whatsapp

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"log/slog"
	"net/url"
	"os"
	"path/filepath"
	"time"

	"go.mau.fi/util/dbutil"
	"go.mau.fi/whatsmeow/store"
	"go.mau.fi/whatsmeow/store/sqlstore"
	_ "modernc.org/sqlite" // The driver.

	"beckon/internal/postgres"
	beckonstore "beckon/internal/store"
)

// keyFileOptions are SQLite's settings for the key file.
// Decrypting reads and then writes, and SQLite does not wait when a lock is upgraded. Without
// immediate transactions, a send at the same moment makes an incoming message undecryptable.
// On macOS, a commit lasts through a power cut only with fullfsync.
const keyFileOptions = "_pragma=foreign_keys(1)&_pragma=journal_mode(WAL)&_pragma=fullfsync(1)" +
	"&_pragma=secure_delete(1)&_txlock=immediate"

// keyFile is the library's database. Every chat's plaintext passes through it on the way to the
// handler, and stays in the write-ahead log until a checkpoint truncates that.
type keyFile struct {
	db *sql.DB
	// library is db as the library's stores use it.
	library *dbutil.Database
	// unsynced and file are nil on PostgreSQL.
	unsynced  *dbutil.Database
	file      *beckonstore.File
	dialect   string
	log       *slog.Logger
	container *sqlstore.Container
	// dirty means that the write-ahead log holds erased text.
	dirty        chan struct{}
	stopScrubber func()
}

func openKeyFile(ctx context.Context, path string, log *slog.Logger, timing timing) (*keyFile, error) {
	k := &keyFile{log: log, dirty: make(chan struct{}, 1)}
	name := path
	if postgres.IsURL(path) {
		name = postgres.Describe(path) // The URL may hold a password.
	}
	if err := k.connect(ctx, path); err != nil {
		return nil, fmt.Errorf("open the pairing keys in %s: %w", name, err)
	}
	if err := k.openContainer(ctx); err != nil {
		return nil, errors.Join(fmt.Errorf("open %s: %w", name, err), k.disconnect())
	}
	k.startScrubber(ctx, timing)
	return k, nil
}

// openContainer creates or updates the library's tables, and readies its stores.
func (k *keyFile) openContainer(ctx context.Context) (err error) {
	// Only a container that is made in this way knows the library's migrations.
	if err := sqlstore.NewWithDB(k.db, k.dialect, libraryLog{k.log}).Upgrade(ctx); err != nil {
		return err
	}
	k.library, err = dbutil.NewWithDB(k.db, k.dialect)
	if err != nil {
		return err
	}
	k.container = sqlstore.NewWithWrappedDB(k.library, libraryLog{k.log})
	return nil
}

func (k *keyFile) connect(ctx context.Context, path string) error {
	if postgres.IsURL(path) {
		return k.connectToServer(path)
	}
	return k.connectToFile(ctx, path)
}

func (k *keyFile) connectToServer(url string) (err error) {
	k.dialect = "postgres"
	k.db, err = postgres.Open(url, 4)
	return err
}

func (k *keyFile) connectToFile(ctx context.Context, path string) (err error) {
	k.dialect = "sqlite"
	if err := makePrivate(path); err != nil {
		return err
	}
	k.file, err = beckonstore.OpenFile(ctx, path)
	if err != nil {
		return err
	}
	options := optionsWithLockTimeout(10 * time.Second)
	k.db, err = k.file.Pool(options, 2)
	if err != nil {
		return errors.Join(err, k.file.Close())
	}
	unsynced, err := k.file.Pool(options+unsyncedOptions, 1)
	if err != nil {
		return errors.Join(err, k.db.Close(), k.file.Close())
	}
	k.unsynced, err = dbutil.NewWithDB(unsynced, k.dialect)
	if err != nil {
		return errors.Join(err, unsynced.Close(), k.db.Close(), k.file.Close())
	}
	return nil
}

func (k *keyFile) disconnect() error {
	err := k.db.Close()
	if k.file == nil {
		return err
	}
	return errors.Join(err, k.unsynced.Close(), k.file.Close())
}

// Keys is the link's database, for the store to watch beside its own until the link is closed.
func (l *Link) Keys() *beckonstore.Keys {
	return &beckonstore.Keys{Pool: l.keys.db, File: l.keys.file, Table: "whatsmeow_event_buffer"}
}

// optionsWithLockTimeout returns keyFileOptions with the time for which a statement waits for a lock.
func optionsWithLockTimeout(timeout time.Duration) string {
	return fmt.Sprintf("%s&_pragma=busy_timeout(%d)", keyFileOptions, timeout.Milliseconds())
}

// openDatabase opens the key file for a short use.
func openDatabase(path string, lockTimeout time.Duration) (*sql.DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, fmt.Errorf("find the key file: %w", err)
	}
	escapedPath := (&url.URL{Path: path}).EscapedPath()
	db, err := sql.Open("sqlite", "file:"+escapedPath+"?"+optionsWithLockTimeout(lockTimeout))
	if err != nil {
		return nil, fmt.Errorf("open %s: %w", path, err)
	}
	return db, nil
}

// makePrivate makes the file readable only by its owner, and creates it if it is missing. SQLite gives its other
// files the same mode. An existing file is not opened, since closing it would drop this process's locks on it.
func makePrivate(path string) error {
	file, err := os.OpenFile(path, os.O_CREATE|os.O_EXCL|os.O_WRONLY, 0o600)
	if errors.Is(err, os.ErrExist) {
		return os.Chmod(path, 0o600)
	}
	if err != nil {
		return err
	}
	return file.Close()
}

// device returns the paired device, or a new one.
func (k *keyFile) device(ctx context.Context) (*store.Device, error) {
	device, err := k.container.GetFirstDevice(ctx)
	if err != nil {
		return nil, fmt.Errorf("read the pairing keys: %w", err)
	}
	return device, nil
}

// erase removes the pairing and all that was learned through it. Two of the library's tables are not
// emptied when the device's row is deleted, so they are named here.
func (k *keyFile) erase(ctx context.Context) error {
	// A container remembers which identities it has stored, and would not store them again.
	k.container = sqlstore.NewWithWrappedDB(k.library, libraryLog{k.log})
	const everything = "DELETE FROM whatsmeow_device; DELETE FROM whatsmeow_lid_map; " +
		"DELETE FROM whatsmeow_privacy_tokens"
	if _, err := k.db.ExecContext(ctx, everything); err != nil {
		return fmt.Errorf("erase the pairing keys: %w", err)
	}
	raise(k.dirty)
	return nil
}

func (k *keyFile) close() error {
	k.stopScrubber()
	flushErr := k.flush(context.Background())
	return errors.Join(flushErr, k.disconnect())
}

// Prepare creates the tables for the pairing keys.
func Prepare(ctx context.Context, location string) error {
	keys, err := openKeyFile(ctx, location, slog.New(slog.DiscardHandler), defaultTiming())
	if err != nil {
		return err
	}
	return keys.close()
}
