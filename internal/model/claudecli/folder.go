package claudecli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

const folderPrefix = "beckon-claude-"

// folder is one process's private files. It is locked for as long as it is in use, and the kernel
// drops the lock however Beckon ends, which is how sweep tells leftovers from another run's folders.
type folder struct {
	path string
	lock *os.File
}

func (f *folder) work() string       { return filepath.Join(f.path, "work") }
func (f *folder) home() string       { return filepath.Join(f.path, "home") }
func (f *folder) temp() string       { return filepath.Join(f.path, "tmp") }
func (f *folder) systemFile() string { return filepath.Join(f.path, "system.md") }

func newFolder(tempDir, system string) (*folder, error) {
	path, err := os.MkdirTemp(tempDir, folderPrefix)
	if err != nil {
		return nil, fmt.Errorf("create folder: %w", err)
	}
	lock, err := lockFolder(path, syscall.LOCK_EX)
	if err != nil {
		return nil, errors.Join(err, os.Remove(path))
	}
	f := &folder{path: path, lock: lock}
	err = errors.Join(
		os.Mkdir(f.work(), 0o700), os.Mkdir(f.home(), 0o700), os.Mkdir(f.temp(), 0o700),
		os.WriteFile(f.systemFile(), []byte(system), 0o600),
	)
	if err != nil {
		return nil, errors.Join(fmt.Errorf("fill folder: %w", err), f.remove())
	}
	return f, nil
}

func lockFolder(path string, how int) (*os.File, error) {
	dir, err := os.OpenFile(path, os.O_RDONLY|syscall.O_DIRECTORY|syscall.O_NOFOLLOW, 0)
	if err != nil {
		return nil, fmt.Errorf("open folder: %w", err)
	}
	if err := syscall.Flock(int(dir.Fd()), how); err != nil {
		return nil, errors.Join(fmt.Errorf("lock folder: %w", err), dir.Close())
	}
	return dir, nil
}

func (f *folder) remove() error {
	return errors.Join(os.RemoveAll(f.path), f.lock.Close())
}

// sweep removes this user's folders that no running Beckon holds.
func sweep(tempDir string) error {
	entries, err := os.ReadDir(tempDir)
	if err != nil {
		return fmt.Errorf("list temporary folder: %w", err)
	}
	var failures []error
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), folderPrefix) || !owned(entry) {
			continue
		}
		path := filepath.Join(tempDir, entry.Name())
		lock, err := lockFolder(path, syscall.LOCK_EX|syscall.LOCK_NB)
		if err != nil {
			continue
		}
		// An empty folder may be one that its maker is just about to lock.
		if names, _ := lock.Readdirnames(1); len(names) > 0 {
			failures = append(failures, os.RemoveAll(path))
		}
		failures = append(failures, lock.Close())
	}
	return errors.Join(failures...)
}

func owned(entry os.DirEntry) bool {
	info, err := entry.Info()
	if err != nil {
		return false
	}
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && int(stat.Uid) == os.Geteuid()
}
