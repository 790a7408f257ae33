package storetest

import (
	"os"
	"path/filepath"
	"testing"
)

// QuickDir is like tb.TempDir, but in memory where the system has a folder for that. Commits then don't wait for a
// disk. A benchmark gets the disk, since that wait is part of what it measures. A test that kills a process at a
// random moment should use tb.TempDir too, so that some kills come in the middle of a commit.
func QuickDir(tb testing.TB) string {
	tb.Helper()
	parent, isUsable := memoryFolder()
	_, isBenchmark := tb.(*testing.B)
	if isBenchmark || !isUsable {
		return tb.TempDir()
	}
	outer, err := os.MkdirTemp(parent, "beckon-test-")
	check(tb, err)
	tb.Cleanup(func() { check(tb, os.RemoveAll(outer)) })
	// As with tb.TempDir, what a test puts beside its folder is removed too.
	dir := filepath.Join(outer, "folder")
	check(tb, os.Mkdir(dir, 0o700))
	return dir
}
