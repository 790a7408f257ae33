package backup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"beckon/internal/config"
)

const (
	// nameTimeLayout is in UTC, so that the names stay in order when summer time ends.
	nameTimeLayout = "20060102T150405Z"
	nameSuffix     = ".tar.gz"
)

// pathAt is the path of the scheduled backup that this installation makes at a time.
func (r record) pathAt(made time.Time) string {
	return filepath.Join(r.Dir, r.namePrefix()+made.UTC().Format(nameTimeLayout)+nameSuffix)
}

func (r record) namePrefix() string { return "beckon-" + r.ID + "-" }

// markerPath is the file whose absence shows that Dir is only the empty place where a disk should be mounted.
func (r record) markerPath() string { return filepath.Join(r.Dir, ".beckon-"+r.ID) }

// CheckDir reports why a scheduled backup can't go to a folder now. It writes nothing.
func CheckDir(home config.Home, dir string) error {
	saved, err := readRecord(home, dir)
	if err != nil {
		return err
	}
	return saved.checkDir()
}

func (r record) checkDir() error {
	if err := checkDestination(config.Home(r.Home), r.Dir); err != nil {
		return err
	}
	if r.Last.IsZero() {
		return nil
	}
	_, err := os.Stat(r.markerPath())
	if errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s is not the folder that had the last backup; mount its disk, "+
			"or if it is a new one, create the empty file %s", r.Dir, r.markerPath())
	}
	return err
}

// listKept returns the times of this installation's scheduled backups in Dir, oldest first.
func (r record) listKept() ([]time.Time, error) {
	entries, err := os.ReadDir(r.Dir)
	if err != nil {
		return nil, fmt.Errorf("list the folder %s: %w", r.Dir, withoutPath(err))
	}
	var kept []time.Time
	for _, entry := range entries {
		if made, isOwn := r.timeInName(entry.Name()); isOwn && entry.Type().IsRegular() {
			kept = append(kept, made)
		}
	}
	return kept, nil
}

// timeInName reads the time from a name that pathAt gives, and reports false for any other name.
func (r record) timeInName(name string) (time.Time, bool) {
	stamp := strings.TrimSuffix(strings.TrimPrefix(name, r.namePrefix()), nameSuffix)
	made, err := time.Parse(nameTimeLayout, stamp)
	if err != nil {
		return time.Time{}, false
	}
	return made, filepath.Base(r.pathAt(made)) == name
}

// prune removes this installation's oldest backups until keep are left. The last one always stays.
func (r record) prune(keep int) error {
	kept, err := r.listKept()
	if err != nil {
		return err
	}
	// A backup that is dated after the last one was made before the clock was set back. Those go first, or they
	// would outlast all the backups that are really newer.
	var upToLast, afterLast []time.Time
	for _, made := range kept {
		if made.After(r.Last) {
			afterLast = append(afterLast, made)
		} else {
			upToLast = append(upToLast, made)
		}
	}
	inOrderOfRemoval := slices.Concat(afterLast, upToLast)
	for _, made := range inOrderOfRemoval[:max(0, len(kept)-keep)] {
		if err := os.Remove(r.pathAt(made)); err != nil {
			return fmt.Errorf("the new backup was made, but an old one can't be removed: %w", err)
		}
	}
	return nil
}
