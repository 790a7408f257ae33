package scratch

import (
	"os"
	"path/filepath"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSweepGoesByTheLockAndNotByAge(t *testing.T) {
	const prefix = "beckon-test-"
	parent := t.TempDir()
	yesterday := time.Now().Add(-24 * time.Hour)
	unlocked := func(name string) string {
		path := filepath.Join(parent, name)
		must(t, os.Mkdir(path, 0o700))
		return path
	}
	filled := func(path string) string {
		must(t, os.WriteFile(filepath.Join(path, "voice"), []byte("words"), 0o600))
		return path
	}
	aged := func(path string) string {
		must(t, os.Chtimes(path, yesterday, yesterday))
		return path
	}
	inUse, err := New(parent, prefix)
	must(t, err)
	elsewhere := filled(t.TempDir())
	must(t, os.Symlink(elsewhere, filepath.Join(parent, prefix+"link")))
	cases := []struct {
		name, path string
		kept       bool
	}{
		{"left a moment ago", filled(unlocked(prefix + "left")), false},
		{"left empty yesterday", aged(unlocked(prefix + "empty")), false},
		{"about to be locked", unlocked(prefix + "new"), true},
		{"in use since yesterday", aged(filled(inUse.Path)), true},
		{"another program's", aged(filled(unlocked("other"))), true},
		{"behind a link", filepath.Join(elsewhere, "voice"), true},
	}

	must(t, Sweep(parent, prefix))

	for _, c := range cases {
		_, err := os.Stat(c.path)
		if kept := err == nil; kept != c.kept {
			t.Errorf("%s: kept is %t", c.name, kept)
		}
	}
	must(t, inUse.Remove())
	if _, err := os.Stat(inUse.Path); err == nil {
		t.Error("Remove left the folder")
	}
}

func TestAMissingParentHasNoLeftovers(t *testing.T) {
	must(t, Sweep(filepath.Join(t.TempDir(), "missing"), "beckon-test-"))
}
