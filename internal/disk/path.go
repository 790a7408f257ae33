package disk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// SplitAtMissing divides a path into the part that is there, even as a link that leads nowhere, and the rest.
func SplitAtMissing(path string) (present, missing string) {
	present = path
	for {
		if _, err := os.Lstat(present); err == nil {
			return present, missing
		}
		missing = filepath.Join(filepath.Base(present), missing)
		present = filepath.Dir(present)
	}
}

// CheckLinks fails if a path, or one of its folders, is a symbolic link that leads nowhere. The file then seems to be
// missing, but may be on a disk that isn't mounted.
func CheckLinks(path string) error {
	present, _ := SplitAtMissing(path)
	if _, err := os.Stat(present); errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is a link that leads nowhere; mount its disk, or remove the link", present)
	}
	return nil
}
