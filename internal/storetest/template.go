package storetest

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing"
	"time"

	"beckon/internal/store"
	"beckon/internal/terms"
)

// templateName names the database that the migrations make. Templates outlive the tests, so a change to a migration
// must change the name. Every copy is the same, which is safe while no migration stores a random value or the time.
func templateName(tb testing.TB) string {
	tb.Helper()
	hash := sha256.New()
	fmt.Fprintln(hash, terms.Version) // A new database records it.
	for _, files := range store.Migrations() {
		paths, err := fs.Glob(files, "*/*.sql")
		check(tb, err)
		for _, path := range paths {
			text, err := fs.ReadFile(files, path)
			check(tb, err)
			fmt.Fprintf(hash, "%s %d %s", path, len(text), text)
		}
	}
	return fmt.Sprintf("beckon_template_%x", hash.Sum(nil)[:12])
}

// migrate gives the database at a location its tables, and leaves it closed.
func migrate(tb testing.TB, location string) {
	tb.Helper()
	db, err := store.Open(tb.Context(), location, time.Now)
	check(tb, err)
	check(tb, db.Close())
}

// CopyTemplate writes an SQLite file that has its tables already, whichever engine the tests are run for.
func CopyTemplate(tb testing.TB, path string) {
	tb.Helper()
	// The name has the user's ID, since nobody else may read the file.
	template := filepath.Join(os.TempDir(), fmt.Sprintf("%s_%d.db", templateName(tb), os.Getuid()))
	content, err := os.ReadFile(template)
	if errors.Is(err, fs.ErrNotExist) {
		createTemplateFile(tb, template)
		content, err = os.ReadFile(template)
	}
	check(tb, err)
	check(tb, os.WriteFile(path, content, 0o600))
}

// createTemplateFile migrates a file elsewhere and then renames it, so that no other test reads half of it.
func createTemplateFile(tb testing.TB, template string) {
	tb.Helper()
	folder, err := os.MkdirTemp(filepath.Dir(template), "beckon_draft_")
	check(tb, err)
	defer os.RemoveAll(folder)
	draft := filepath.Join(folder, "beckon.db")
	migrate(tb, draft)
	check(tb, os.Rename(draft, template))
}
