package store

import (
	"bytes"
	"encoding/binary"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/pressly/goose/v3"
)

func TestUpgradingErasesTheOldHashesOfNotifications(t *testing.T) {
	const (
		formatWithOldHashes = 7
		hash                = 0x1badc0de4711f00d
	)
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join(t.TempDir(), "beckon.db")
	old, err := connect(path, writerOptions)
	check(err)
	files, err := fs.Sub(migrations, "migrations")
	check(err)
	provider, err := goose.NewProvider(goose.DialectSQLite3, old, files, goose.WithDisableGlobalRegistry(true))
	check(err)
	_, err = provider.UpTo(t.Context(), formatWithOldHashes)
	check(err)
	_, err = old.ExecContext(t.Context(), `INSERT INTO feed (outcome, posts, last_at) VALUES ('accepted', 1, 1)`)
	check(err)
	_, err = old.ExecContext(t.Context(), `INSERT INTO notifications (fingerprint, expires_at) VALUES ($1, 1)`,
		int64(hash))
	check(err)
	check(old.Close())
	fileHoldsHash := func() bool {
		content, err := os.ReadFile(path)
		check(err)
		return bytes.Contains(content, binary.BigEndian.AppendUint64(nil, hash))
	}
	if !fileHoldsHash() {
		t.Fatal("the test can't see the hash in the old file")
	}

	db, err := Open(t.Context(), path, time.Now)
	check(err)
	defer db.Close()
	due, err := db.Unscrubbed(t.Context())
	check(err)
	if due.Erasures == 0 {
		t.Error("no scrub is due")
	}
	_, err = db.Scrub(t.Context())
	check(err)
	if fileHoldsHash() {
		t.Error("the hash is still in the file")
	}
}
