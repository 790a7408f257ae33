package store

import (
	"crypto/rand"
	"errors"
	"os"
	"path/filepath"
)

// checkFreeSpace tests whether the log could grow, by writing to a file that has no name. The trial write alone
// isn't enough, since it fits into the space that a larger, failed transaction has left in the log.
func (f *File) checkFreeSpace() error {
	log, err := os.Stat(f.path + "-wal")
	if err != nil {
		return err
	}
	scratch, err := f.scratchFile()
	if err != nil {
		return err
	}
	defer func() { _ = scratch.Truncate(0) }() // The next try does it again.
	// A file system that compresses would need no space for zeros.
	block := make([]byte, 4096)
	_, _ = rand.Read(block) // It never fails.
	for written := 0; written < freeSpaceWanted; written += len(block) {
		if _, err := scratch.WriteAt(block, log.Size()+int64(written)); err != nil {
			return withoutPath(err)
		}
	}
	return nil
}

func (f *File) scratchFile() (*os.File, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.scratch != nil {
		return f.scratch, nil
	}
	scratch, err := os.CreateTemp(filepath.Dir(f.path), filepath.Base(f.path)+".room-")
	if err != nil {
		return nil, withoutPath(err)
	}
	f.scratch = scratch
	return scratch, os.Remove(scratch.Name())
}

// withoutPath drops the scratch file's name, which would mean nothing to the owner.
func withoutPath(err error) error {
	if fault, ok := errors.AsType[*os.PathError](err); ok {
		return fault.Err
	}
	return err
}
