package store

import (
	"context"
	"database/sql"
	"database/sql/driver"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

func require(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openTestFile(t *testing.T, path string) *DB {
	t.Helper()
	db, err := Open(t.Context(), path, time.Now)
	require(t, err)
	t.Cleanup(func() { require(t, db.Close()) })
	return db
}

func addWarning(t *testing.T, db *DB, topic string) error {
	return db.Write(t.Context(), func(tx *Tx) error {
		_, err := tx.RaiseWarning(t.Context(), topic, time.Now())
		return err
	})
}

func expectWarnings(t *testing.T, path, want string) {
	t.Helper()
	db := openTestFile(t, path)
	topics, err := queryAll(t.Context(), db.Reader, scanColumn[string], `SELECT topic FROM warnings ORDER BY 1`)
	require(t, err)
	if got := strings.Join(topics, " "); got != want {
		t.Errorf("%s holds %q, want %q", filepath.Base(path), got, want)
	}
}

// withBackup returns a database, its path, and a backup that lacks its newest row.
func withBackup(t *testing.T) (db *DB, path, backup string) {
	path, backup = filepath.Join(t.TempDir(), "beckon.db"), filepath.Join(t.TempDir(), "backup.db")
	db = openTestFile(t, path)
	require(t, addWarning(t, db, "a"))
	require(t, db.Backup(t.Context(), backup))
	require(t, addWarning(t, db, "b"))
	return db, path, backup
}

func TestAReplacedFileIsRestoredAndItsReplacementKept(t *testing.T) {
	db, path, backup := withBackup(t)
	require(t, os.Rename(backup, path))
	if err := addWarning(t, db, "refused"); !errors.Is(err, ErrDisplaced) {
		t.Errorf("a write gave %v", err)
	}
	restored, err := db.Restore(t.Context())
	require(t, err)
	require(t, addWarning(t, db, "c"))
	expectWarnings(t, path, "a b c")
	expectWarnings(t, restored[0].SetAside, "a")
}

func TestAWriteFailsIfItsFileGoesBeforeTheCommit(t *testing.T) {
	db, path, _ := withBackup(t)
	err := db.Write(t.Context(), func(*Tx) error { return os.Remove(path + "-wal") })
	if !errors.Is(err, ErrDisplaced) {
		t.Errorf("got %v", err)
	}
}

func TestReadingCreatesNoFileInADeletedOnesPlace(t *testing.T) {
	db, path, _ := withBackup(t)
	require(t, os.Remove(path))
	if _, err := db.Link(t.Context()); !errors.Is(err, ErrDisplaced) || exists(path) {
		t.Errorf("got %v, and the file exists: %t", err, exists(path))
	}
}

func TestACopyOntoTheFileStopsWrites(t *testing.T) {
	db, path, backup := withBackup(t)
	copied, err := os.ReadFile(backup)
	require(t, err)
	require(t, os.WriteFile(path, copied, 0o600))
	for _, err := range []error{addWarning(t, db, "refused"), db.Probe(t.Context())} {
		if !errors.Is(err, ErrOverwritten) {
			t.Errorf("got %v", err)
		}
	}
}

func TestEachProbeReachesTheLog(t *testing.T) {
	db, path, _ := withBackup(t)
	var last int64
	for range 3 {
		require(t, db.Probe(t.Context()))
		log, err := os.Stat(path + "-wal")
		require(t, err)
		if log.Size() <= last {
			t.Error("the probe wrote nothing")
		}
		last = log.Size()
	}
}

func TestCommitsAndCheckpointsAskForAFullFlush(t *testing.T) {
	db, _, _ := withBackup(t)
	var writer, anchor bool
	require(t, db.writer.QueryRowContext(t.Context(), `PRAGMA fullfsync`).Scan(&writer))
	require(t, db.file.handles.anchor.QueryRowContext(t.Context(), `PRAGMA fullfsync`).Scan(&anchor))
	if !writer || !anchor {
		t.Errorf("fullfsync is %t for the writer, and %t for the connection that closes last", writer, anchor)
	}
}

// movingConnector moves a folder away at the moment when a connection is wanted, and then fails.
type movingConnector struct {
	driver.Connector
	folder string
}

func (c movingConnector) Connect(context.Context) (driver.Conn, error) {
	return nil, errors.Join(fs.ErrNotExist, os.Rename(c.folder, c.folder+".moved"))
}

func TestAFolderThatIsMovedDuringAProbeIsNamedAsTheCause(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "data")
	require(t, os.Mkdir(folder, 0o700))
	db := openTestFile(t, filepath.Join(folder, "beckon.db"))
	keys := sql.OpenDB(movingConnector{folder: folder})
	defer keys.Close()
	db.DependOn(&Keys{Pool: keys, Table: "keys"})

	if err := db.Probe(t.Context()); !errors.Is(err, ErrFolderMoved) {
		t.Errorf("got %v", err)
	}
}
