package store_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

var (
	anyInsert   = regexp.MustCompile(`(?i)\bINSERT\s+(OR\s+\w+\s+)?INTO\s+\S+\s*\S*`)
	namedInsert = regexp.MustCompile(`(?i)INTO\s+\w+\s*\(\w`)
)

// An INSERT that relies on the order of columns breaks, or fills the wrong ones, when a migration changes its table.
func TestEveryInsertNamesItsColumns(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob("*.go")
	must(t, err)
	inserts := 0
	for _, path := range paths {
		source, err := os.ReadFile(path)
		must(t, err)
		for _, insert := range anyInsert.FindAll(source, -1) {
			inserts++
			if !namedInsert.Match(insert) {
				t.Errorf("%s: %q doesn't name its columns", path, insert)
			}
		}
	}
	if inserts == 0 {
		t.Error("the test found no statement to check")
	}
}
