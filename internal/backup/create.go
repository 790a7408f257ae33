package backup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"beckon/internal/config"
	"beckon/internal/scratch"
	"beckon/internal/store"
)

// ErrPostgres is why Beckon makes no backup of an installation on PostgreSQL.
var ErrPostgres = errors.New("the history is in PostgreSQL, so back it up with pg_dump, " +
	"and copy beckon.toml and the personas yourself; add -T 'whatsmeow_*' to leave out the pairing keys")

// Installation is what gets backed up. A bot may be running on it, in this process or another.
type Installation struct {
	Home     config.Home
	Settings *config.Live
	DB       *store.DB
}

// Contents says how much an archive holds.
type Contents int

// The values of Contents.
const (
	WithoutKeys Contents = iota
	// WithKeys adds the pairing and the files of API keys.
	WithKeys
)

// Create writes an archive to a new file. The file gets its name only once it is complete and on disk.
func (i Installation) Create(ctx context.Context, path string, contents Contents) (Manifest, error) {
	if i.DB.IsPostgres() {
		return Manifest{}, ErrPostgres
	}
	dir := filepath.Dir(path)
	if err := checkDestination(i.Home, dir); err != nil {
		return Manifest{}, err
	}
	if err := requireFreeName(path); err != nil {
		return Manifest{}, err
	}
	_ = SweepLeftovers(i.Home) // A leftover that can't be removed is no reason to make no backup.
	if err := checkRoomForCopies(i.Home); err != nil {
		return Manifest{}, err
	}
	staging, err := newStagingFolder(i.Home, dir)
	if err != nil {
		return Manifest{}, err
	}
	defer func() { _ = staging.Remove() }() // The next sweep tries again.
	unfinished, err := scratch.New(dir, temporaryPrefix)
	if err != nil {
		return Manifest{}, fmt.Errorf("write to the folder for the backup: %w", err)
	}
	defer func() { _ = unfinished.Remove() }() // The next backup to this folder tries again.
	_ = scratch.Sweep(dir, temporaryPrefix)    // The folder may have been unmounted during earlier sweeps.

	created := i.DB.Now()
	files, err := i.copyFiles(ctx, staging.Path, contents)
	if err != nil {
		return Manifest{}, err
	}
	partial, err := os.OpenFile(filepath.Join(unfinished.Path, "partial"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return Manifest{}, fmt.Errorf("write %s: %w", path, withoutPath(err))
	}
	defer partial.Close()
	manifest, err := Write(ctx, partial, staging.Path, files, created)
	if err != nil {
		return Manifest{}, fmt.Errorf("write %s: %w", path, withoutPath(err))
	}
	if err := partial.Sync(); err != nil {
		return Manifest{}, fmt.Errorf("write %s: %w", path, withoutPath(err))
	}
	return manifest, publish(partial.Name(), path)
}

// CopyHistory writes only the history to a new file, as a SQLite database.
func (i Installation) CopyHistory(ctx context.Context, path string) error {
	if i.DB.IsPostgres() {
		return ErrPostgres
	}
	dir := filepath.Dir(path)
	if err := checkDestination(i.Home, dir); err != nil {
		return err
	}
	// Nothing is staged. The folder only tells a sweep where the unfinished copy is, in case this process is killed.
	staging, err := newStagingFolder(i.Home, dir)
	if err != nil {
		// The data folder's disk may be full, and a backup to another disk is then needed most.
		return i.DB.Backup(ctx, path)
	}
	defer func() { _ = staging.Remove() }() // The next sweep tries again.
	return i.DB.Backup(ctx, path)
}

// checkDestination refuses a folder that is missing, or that is in the data folder by any path.
func checkDestination(home config.Home, dir string) error {
	realDir, err := filepath.EvalSymlinks(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("the folder %s doesn't exist; create it, or mount its disk", dir)
	}
	if err != nil {
		return fmt.Errorf("open the folder %s: %w", dir, withoutPath(err))
	}
	dataFolder, err := os.Stat(string(home))
	if err != nil {
		return fmt.Errorf("read the data folder: %w", err)
	}
	// Folders are compared by identity, since some file systems ignore the case of a name.
	for folder := realDir; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		info, err := os.Stat(folder)
		if err != nil {
			return fmt.Errorf("open the folder %s: %w", dir, withoutPath(err))
		}
		if os.SameFile(info, dataFolder) {
			return errors.New("a backup inside the data folder would keep what is later erased; put it elsewhere")
		}
	}
	return nil
}

// requireFreeName fails if anything has this path, even a symbolic link that leads nowhere.
func requireFreeName(path string) error {
	_, err := os.Lstat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("write %s: %w", path, withoutPath(err))
	}
	return fmt.Errorf("%s exists already; give the name of a new file", path)
}

// publish gives a finished file its name. A hard link, unlike a rename, can't replace a file that appeared meanwhile.
func publish(finished, path string) error {
	if err := os.Link(finished, path); err != nil {
		// Either the name is taken, or the file system has no hard links, as on most memory sticks.
		if err := requireFreeName(path); err != nil {
			return err
		}
		if err := os.Rename(finished, path); err != nil {
			return err
		}
	}
	_ = flushFolder(filepath.Dir(path)) // Some file systems can't flush a folder.
	return nil
}

// flushFolder makes a new name last through a power cut.
func flushFolder(path string) error {
	folder, err := os.Open(path)
	if err != nil {
		return err
	}
	defer folder.Close()
	return folder.Sync()
}

// withoutPath drops the name of a temporary file, which would mean nothing to the owner.
func withoutPath(err error) error {
	if fault, ok := errors.AsType[*fs.PathError](err); ok {
		return fault.Err
	}
	return err
}
