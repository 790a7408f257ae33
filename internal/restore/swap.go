package restore

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"beckon/internal/backup"
	"beckon/internal/config"
)

// stagingFolder holds the new state while it is built, with each file at its path in the data folder.
func stagingFolder(home config.Home) string {
	return filepath.Join(string(home), ".beckon-restore-staging")
}

// committedFolder is the staging folder after the commit. It holds the files that have yet to be moved.
func committedFolder(home config.Home) string {
	return filepath.Join(string(home), ".beckon-restore-committed")
}

// markCommitted is the one step that decides between the old state and the new.
func markCommitted(home config.Home) error {
	err := filepath.WalkDir(stagingFolder(home), func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			flushFolder(path)
			return nil
		}
		return flush(path)
	})
	if err != nil {
		return fmt.Errorf("write the restored files to disk: %w", err)
	}
	if err := os.Rename(stagingFolder(home), committedFolder(home)); err != nil {
		return err
	}
	flushFolder(string(home))
	return nil
}

// recoverFolder discards a restore that was not committed, and completes one that was.
func recoverFolder(home config.Home) error {
	if err := os.RemoveAll(stagingFolder(home)); err != nil {
		return fmt.Errorf("remove an unfinished restore: %w", err)
	}
	steps, err := remainingSteps(home)
	if err != nil {
		return fmt.Errorf("complete the restore: %w", err)
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return fmt.Errorf("complete the restore, which any command will try again: %w", err)
		}
	}
	return nil
}

// remainingSteps returns what is left to do of a committed restore. A kill may come between any two steps.
func remainingSteps(home config.Home) ([]func() error, error) {
	committed := committedFolder(home)
	if !exists(committed) {
		return nil, nil
	}
	var steps []func() error
	err := fs.WalkDir(os.DirFS(committed), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() {
			return nil
		}
		// A link stays a link, or the old file would live on at its other end.
		target := followLinks(filepath.Join(string(home), name))
		if name == backup.HistoryName || name == backup.PairingName {
			// SQLite would apply the old database's log to the new one. Until the move, any such file is the old one's.
			for _, suffix := range []string{"-wal", "-shm", "-journal", ".restoring"} {
				steps = append(steps, func() error { return removeDurably(target + suffix) })
			}
		}
		steps = append(steps, func() error { return move(filepath.Join(committed, name), target) })
		return nil
	})
	if err != nil {
		return nil, err
	}
	return append(steps, func() error { return os.RemoveAll(committed) }), nil
}

func removeDurably(path string) error {
	err := os.Remove(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	flushFolder(filepath.Dir(path))
	return nil
}

// move replaces the target in one step, also where that is on another file system.
func move(source, target string) error {
	if err := os.MkdirAll(filepath.Dir(target), 0o700); err != nil {
		return err
	}
	err := os.Rename(source, target)
	if errors.Is(err, syscall.EXDEV) {
		return moveByCopying(source, target)
	}
	if err != nil {
		return err
	}
	flushFolder(filepath.Dir(target))
	return nil
}

func moveByCopying(source, target string) error {
	content, err := os.Open(source)
	if err != nil {
		return err
	}
	defer content.Close()
	partial := target + ".restoring"
	if err := writePrivate(partial, content); err != nil {
		return err
	}
	if err := os.Rename(partial, target); err != nil {
		return err
	}
	flushFolder(filepath.Dir(target))
	return removeDurably(source)
}

func writePrivate(path string, content io.Reader) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := io.Copy(file, content); err != nil {
		return err
	}
	return file.Sync()
}

func flush(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	return file.Sync()
}

// flushFolder makes a folder's new names last through a power cut.
func flushFolder(path string) {
	_ = flush(path) // Some file systems can't flush a folder. SQLite lets that pass too.
}

// followLinks returns where a path leads, or the path itself if nothing is there.
func followLinks(path string) string {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return path
	}
	return resolved
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
