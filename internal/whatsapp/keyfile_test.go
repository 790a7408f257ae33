package whatsapp

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
)

func openTestKeys(t *testing.T) (*keyFile, string) {
	path := filepath.Join(t.TempDir(), "whatsapp.db")
	keys, err := openKeyFile(t.Context(), path, slog.New(slog.DiscardHandler), defaultTiming())
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = keys.close() })
	return keys, path
}

func TestTheKeyFileAsksForAFullFlush(t *testing.T) {
	keys, _ := openTestKeys(t)
	var full bool
	if err := keys.db.QueryRowContext(t.Context(), `PRAGMA fullfsync`).Scan(&full); err != nil {
		t.Fatal(err)
	}
	if !full {
		t.Error("fullfsync is off")
	}
}

func TestOnlyAWriteBeforeTheNextSyncSkipsTheDisk(t *testing.T) {
	const normal, full = 1, 2
	keys, _ := openTestKeys(t)
	var level int
	readLevel := func(ctx context.Context) error {
		return keys.library.QueryRow(ctx, `PRAGMA synchronous`).Scan(&level)
	}
	if err := keys.writeBeforeNextSync(t.Context(), readLevel); err != nil || level != normal {
		t.Errorf("before the next sync: got level %d, %v", level, err)
	}
	if err := readLevel(t.Context()); err != nil || level != full {
		t.Errorf("otherwise: got level %d, %v", level, err)
	}
}

// Any other kind of error would be taken for a bad ciphertext, and the message acknowledged.
func TestADeletedKeyFileIsAStorageFault(t *testing.T) {
	keys, path := openTestKeys(t)
	keys.db.SetMaxIdleConns(0)
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	if _, err := keys.device(t.Context()); !isStorageFault(err) {
		t.Errorf("got %v", err)
	}
}
