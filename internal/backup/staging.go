package backup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"

	"beckon/internal/config"
	"beckon/internal/scratch"
)

const (
	temporaryPrefix = ".beckon-backup-"
	// destinationNote is the file in a staging folder that says where its unfinished backup is.
	destinationNote = "destination"
	// spareBytes is what a backup leaves free for the bot.
	spareBytes = 32 << 20
)

// newStagingFolder makes the folder in which a backup's files are collected. It is in the data folder, because SQLite
// may not work on the network drive that the archive goes to.
func newStagingFolder(home config.Home, destination string) (*scratch.Folder, error) {
	folder, err := scratch.New(string(home), temporaryPrefix)
	if err != nil {
		return nil, fmt.Errorf("prepare the backup: %w", err)
	}
	if err := os.WriteFile(filepath.Join(folder.Path, destinationNote), []byte(destination), 0o600); err != nil {
		return nil, errors.Join(fmt.Errorf("prepare the backup: %w", err), folder.Remove())
	}
	return folder, nil
}

// checkRoomForCopies refuses a backup whose two copies of the history would fill the disk that the bot writes to.
func checkRoomForCopies(home config.Home) error {
	history, err := os.Stat(home.Database())
	if err != nil {
		return fmt.Errorf("read the history: %w", err)
	}
	var disk syscall.Statfs_t
	if err := syscall.Statfs(string(home), &disk); err != nil {
		return fmt.Errorf("read the data folder's free space: %w", err)
	}
	free := disk.Bavail * uint64(disk.Bsize)
	needed := 2*uint64(history.Size()) + spareBytes
	if free < needed {
		return fmt.Errorf("a backup needs %d MiB free on the data folder's disk, which has %d; free some space",
			needed>>20, free>>20)
	}
	return nil
}

// SweepLeftovers removes the copies that a killed backup left, both in the data folder and where the archive was
// to go. It spares those of a backup that is still running.
func SweepLeftovers(home config.Home) error {
	dataFolder := os.DirFS(string(home))
	notes, err := fs.Glob(dataFolder, temporaryPrefix+"*/"+destinationNote)
	if err != nil {
		return err
	}
	var failures []error
	for _, note := range notes {
		destination, err := fs.ReadFile(dataFolder, note)
		if errors.Is(err, fs.ErrNotExist) {
			// That backup has ended in the meantime.
			continue
		}
		if err != nil {
			failures = append(failures, err)
			continue
		}
		failures = append(failures, scratch.Sweep(string(destination), temporaryPrefix))
	}
	failures = append(failures, scratch.Sweep(string(home), temporaryPrefix))
	return errors.Join(failures...)
}
