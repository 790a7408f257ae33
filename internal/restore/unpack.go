package restore

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"beckon/internal/backup"
	"beckon/internal/config"
	"beckon/internal/disk"
)

// sqliteHeader is how every SQLite database begins.
const sqliteHeader = "SQLite format 3\x00"

var errNotBackup = errors.New(`it is not a file from "beckon backup"`)

// unpack puts the files of either kind of backup in the staging folder.
func (r *Restore) unpack(ctx context.Context, path string, environ []string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := os.Mkdir(stagingFolder(r.home), 0o700); err != nil {
		return err
	}
	content := bufio.NewReader(file)
	header, err := content.Peek(len(sqliteHeader))
	if errors.Is(err, io.EOF) {
		return errNotBackup
	}
	if err != nil {
		return err
	}
	if string(header) != sqliteHeader {
		return r.unpackArchive(ctx, content, environ)
	}
	if log, err := os.Stat(path + "-wal"); err == nil && log.Size() > 0 {
		return fmt.Errorf(`part of it is in %s-wal; make a backup of it with "beckon backup"`, path)
	}
	if err := checkReplaceable(r.home.Database()); err != nil {
		return err
	}
	return writePrivate(r.staged(backup.HistoryName), content)
}

func (r *Restore) unpackArchive(ctx context.Context, content io.Reader, environ []string) error {
	// An archive may use no path that begins like this one.
	unpacked := r.staged(".beckon-unpacked")
	if err := os.Mkdir(unpacked, 0o700); err != nil {
		return err
	}
	manifest, err := backup.Extract(ctx, content, unpacked)
	if errors.Is(err, backup.ErrForeign) {
		return errNotBackup
	}
	if err != nil {
		return err
	}
	r.Plan.Created = manifest.Created
	for _, file := range manifest.Files {
		// Without HOME the path stays as it is, and the owner is told to move the file there.
		if expanded, err := config.ExpandTilde(file.Outside, environ); err == nil {
			file.Outside = expanded
		}
		if err := r.stageFile(file, filepath.Join(unpacked, file.Name)); err != nil {
			return err
		}
	}
	return os.RemoveAll(unpacked)
}

// stageFile moves one of an archive's files to its path in the staging folder, and adds it to the plan.
func (r *Restore) stageFile(file backup.File, unpacked string) error {
	path := file.Path
	if file.Kind == backup.KindPersona || file.Kind == backup.KindAPIKey {
		if place, leadsOut := r.leadsOutOfFolder(path); leadsOut {
			file.Outside = place
		}
	}
	switch {
	case file.Kind == backup.KindHistory || file.Kind == backup.KindPairing:
	case file.Outside == "":
		r.Plan.Files = append(r.Plan.Files, path)
	case exists(file.Outside):
		return nil
	default:
		path = "restored-" + file.Name
		r.Plan.Strays = append(r.Plan.Strays, Stray{Path: path, BelongsAt: file.Outside})
	}
	if err := checkReplaceable(filepath.Join(string(r.home), path)); err != nil {
		return err
	}
	return move(unpacked, r.staged(path))
}

// leadsOutOfFolder reports whether symbolic links take a path in the data folder out of it, and where to.
func (r *Restore) leadsOutOfFolder(path string) (string, bool) {
	present, missing := disk.SplitAtMissing(filepath.Join(string(r.home), path))
	place := filepath.Join(followLinks(present), missing)
	return place, !isInFolder(r.home, place)
}

// checkReplaceable finds what would make a move fail after the commit, when every command would fail with it.
func checkReplaceable(path string) error {
	if err := disk.CheckLinks(path); err != nil {
		return err
	}
	if disk.IsMountedFile(path) {
		return fmt.Errorf("%s is mounted by itself, and so can't be replaced; restore without that mount", path)
	}
	present, missing := disk.SplitAtMissing(path)
	info, err := os.Stat(present)
	if err != nil {
		return err
	}
	// The path may be in a folder that is only for reading, or be a link into one.
	probe := followLinks(present) + ".restoring"
	isOfRightKind := info.Mode().IsRegular()
	if missing != "" {
		probe = filepath.Join(present, ".beckon-restoring")
		isOfRightKind = info.IsDir()
	}
	if !isOfRightKind {
		return fmt.Errorf("%s is in the way of one of its files; move that aside", present)
	}
	if err := os.WriteFile(probe, nil, 0o600); err != nil {
		return fmt.Errorf("%s can't be replaced: %w", path, err)
	}
	return os.Remove(probe)
}

// staged returns where the file with this path in the data folder is staged.
func (r *Restore) staged(path string) string { return filepath.Join(stagingFolder(r.home), path) }
