// Package scratch makes private temporary folders, and removes those that a killed process left.
//
// A folder is locked for as long as it is in use. The kernel drops the lock however its process ends,
// so a folder without a lock is a leftover, whatever its age.
package scratch

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// timeToLock is how long an empty folder is spared, because its maker may be about to lock it.
const timeToLock = time.Minute

// Folder is a temporary folder that only this user can open.
type Folder struct {
	Path string
	lock *os.File
}

// New makes a folder in parent, with a name that starts with prefix.
func New(parent, prefix string) (*Folder, error) {
	path, err := os.MkdirTemp(parent, prefix)
	if err != nil {
		return nil, err
	}
	lock, err := lockFolder(path, syscall.LOCK_EX)
	if err != nil {
		return nil, errors.Join(err, os.Remove(path))
	}
	return &Folder{Path: path, lock: lock}, nil
}

// Remove deletes the folder with all that is in it. If that fails, Sweep will try again.
func (f *Folder) Remove() error {
	defer f.lock.Close()
	return os.RemoveAll(f.Path)
}

// Sweep removes this user's folders that New made in parent with prefix, unless a live process uses them.
func Sweep(parent, prefix string) error {
	entries, err := os.ReadDir(parent)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("list the temporary folder: %w", err)
	}
	var failures []error
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), prefix) || !isOwnFolder(entry) {
			continue
		}
		err := removeIfUnused(filepath.Join(parent, entry.Name()))
		if errors.Is(err, fs.ErrNotExist) {
			// The folder's maker or another sweep has removed it in the meantime.
			continue
		}
		if err != nil {
			failures = append(failures, fmt.Errorf("remove a leftover temporary folder: %w", err))
		}
	}
	return errors.Join(failures...)
}

func isOwnFolder(entry fs.DirEntry) bool {
	info, err := entry.Info()
	if err != nil {
		return false
	}
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && info.IsDir() && int(stat.Uid) == os.Geteuid()
}

// removeIfUnused removes a folder unless it is locked, or is so new and empty that it may be about to be.
func removeIfUnused(path string) error {
	folder, err := lockFolder(path, syscall.LOCK_EX|syscall.LOCK_NB)
	if errors.Is(err, syscall.EWOULDBLOCK) {
		return nil
	}
	if err != nil {
		return err
	}
	defer folder.Close()
	info, err := folder.Stat()
	if err != nil {
		return err
	}
	names, _ := folder.Readdirnames(1) // An empty folder gives io.EOF.
	if len(names) == 0 && time.Since(info.ModTime()) < timeToLock {
		return nil
	}
	return os.RemoveAll(path)
}

// lockFolder opens a folder and takes a flock on it, which lasts until the file is closed.
func lockFolder(path string, how int) (*os.File, error) {
	folder, err := os.OpenFile(path, os.O_RDONLY|syscall.O_DIRECTORY|syscall.O_NOFOLLOW, 0)
	if err != nil {
		return nil, err
	}
	if err := syscall.Flock(int(folder.Fd()), how); err != nil {
		return nil, errors.Join(fmt.Errorf("lock %s: %w", path, err), folder.Close())
	}
	return folder, nil
}
