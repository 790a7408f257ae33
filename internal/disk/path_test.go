package disk

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyAPathThroughALinkThatLeadsNowhereIsRefused(t *testing.T) {
	folder := t.TempDir()
	for link, target := range map[string]string{"whole": t.TempDir(), "broken": "unmounted"} {
		if err := os.Symlink(target, filepath.Join(folder, link)); err != nil {
			t.Fatal(err)
		}
	}
	for _, path := range []string{"whole", "whole/missing.md", "missing/deeper/missing.md"} {
		if err := CheckLinks(filepath.Join(folder, path)); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
	for _, path := range []string{"broken", "broken/deeper/club.md"} {
		err := CheckLinks(filepath.Join(folder, path))
		if !strings.Contains(fmt.Sprint(err), "broken is a link that leads nowhere") {
			t.Errorf("%s: got %v", path, err)
		}
	}
}
