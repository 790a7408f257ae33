package web

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// writePrivate writes a file that only its owner can read. It renames a new file into place, so that an old
// file's looser mode is not kept and nobody sees the file half written.
func writePrivate(path string, content []byte) error {
	if isSpecialFile(path) {
		return fmt.Errorf("write %s: it is not a plain file", path)
	}
	file, err := os.CreateTemp(filepath.Dir(path), ".beckon-*")
	if err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	if err := writeAndRename(file, content, path); err != nil {
		return errors.Join(fmt.Errorf("write %s: %w", path, err), os.Remove(file.Name()))
	}
	return nil
}

// isSpecialFile reports whether path is a link, a folder, a device or anything else that is not a plain file.
func isSpecialFile(path string) bool {
	info, err := os.Lstat(path)
	if err != nil {
		return false
	}
	return !info.Mode().IsRegular()
}

func writeAndRename(file *os.File, content []byte, path string) error {
	if _, err := file.Write(content); err != nil {
		return errors.Join(err, file.Close())
	}
	if err := file.Close(); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}
