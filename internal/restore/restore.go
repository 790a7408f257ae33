// Package restore puts a backup in the place of a data folder's present state.
//
// The new state is built in a staging folder inside the data folder. Renaming that folder commits the restore, and its
// files are then moved to their places. Every command begins with Enter, which removes a staging folder that a killed
// restore has left, or moves the rest of a committed one. So no command sees a mixture of the two states.
package restore

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"

	"beckon/internal/backup"
	"beckon/internal/clock"
	"beckon/internal/config"
	"beckon/internal/store"
	"beckon/internal/whatsapp"
)

// Plan says what a restore will do, so that the owner can decide.
type Plan struct {
	// Created is when an archive was made. It is zero for a plain copy of the history.
	Created  time.Time
	Contents store.Contents
	Present  Present
	// Unreadable says why the present history, or a part of it, can't be read.
	Unreadable error
	Loss       store.Loss
	// PastRetention counts the restored messages that are too old for the settings that will apply.
	PastRetention int
	Keys          Keys
	// LeavesOutKeys is true if the archive has a pairing, and the present one stays instead.
	LeavesOutKeys bool
	// Files are the settings, personas and API keys that are put back, by their paths in the data folder.
	Files []string
	// Strays are those that belong outside the data folder, and are missing there.
	Strays []Stray
}

// Stray is a file that is put in the data folder, since a restore writes nowhere else.
type Stray struct {
	Path, BelongsAt string
}

// Restore is a restore that has been prepared. It holds the data folder for itself until it is closed.
type Restore struct {
	Plan  Plan
	home  config.Home
	locks []*flock.Flock
}

// Prepare checks a backup and builds the new state beside the present one, which stays as it is until Commit.
func Prepare(ctx context.Context, home config.Home, environ []string, file string, now clock.Clock) (*Restore, error) {
	if err := refuseFileInFolder(home, file); err != nil {
		return nil, err
	}
	if err := home.Create(); err != nil {
		return nil, err
	}
	locks, err := lockOutOthers(ctx, home)
	if err != nil {
		return nil, err
	}
	r := &Restore{home: home, locks: locks}
	if err := r.stage(ctx, environ, file, now); err != nil {
		return nil, errors.Join(err, r.Close())
	}
	return r, nil
}

func (r *Restore) stage(ctx context.Context, environ []string, file string, now clock.Clock) error {
	if err := recoverFolder(r.home); err != nil {
		return err
	}
	if err := refusePostgres(r.home, environ); err != nil {
		return err
	}
	if err := r.unpack(ctx, file, environ); err != nil {
		return fmt.Errorf("%s can't be restored, and nothing was changed: %w", file, err)
	}
	history, err := r.openStagedHistory(ctx, now)
	if err != nil {
		return fmt.Errorf("%s can't be restored, and nothing was changed: %w", file, err)
	}
	err = r.prepareHistory(ctx, history, environ)
	if err != nil {
		return errors.Join(err, history.Close())
	}
	if err := r.closeAsCleanCopy(ctx, history); err != nil {
		return err
	}
	return r.refuseOpenHistory()
}

func refuseFileInFolder(home config.Home, file string) error {
	path, err := filepath.Abs(file)
	if err != nil {
		return err
	}
	if isInFolder(home, path) {
		return errors.New("a backup inside the data folder would keep what has been erased; move it elsewhere first")
	}
	return nil
}

func isInFolder(home config.Home, path string) bool {
	_, isInside := config.Home(followLinks(string(home))).PathWithin(followLinks(path))
	return isInside
}

func refusePostgres(home config.Home, environ []string) error {
	server, err := config.FindDatabase(home, environ)
	if err != nil {
		return fmt.Errorf("find out where the history is: %w", err)
	}
	if server != "" {
		return errors.New(`the history is in PostgreSQL, and "beckon restore" writes only to SQLite. ` +
			`Restore to a new folder with --home and without BECKON_DATABASE, and then copy that to an empty ` +
			`database with "beckon migrate". Text that was erased since the backup will be back`)
	}
	return nil
}

// Commit replaces the present state. Once it has begun to do so, an error or a kill leaves the rest to Enter.
func (r *Restore) Commit(ctx context.Context) error {
	// The link keeps what the bot has sent for a week. The restored history doesn't know which messages the later
	// posts repeat, so no erasure would reach them.
	if err := whatsapp.RetractAll(ctx, r.home.WhatsApp()); err != nil {
		return fmt.Errorf("erase the link's copies of sent messages: %w", err)
	}
	// A backup that was killed has left a copy of the history, which no erasure reaches either.
	if err := backup.SweepLeftovers(r.home); err != nil {
		return fmt.Errorf("remove what a killed backup left: %w", err)
	}
	if err := markCommitted(r.home); err != nil {
		return err
	}
	return recoverFolder(r.home)
}

// Close discards a restore that was not committed, and gives up the data folder.
func (r *Restore) Close() error {
	err := os.RemoveAll(stagingFolder(r.home))
	for _, lock := range r.locks {
		err = errors.Join(err, lock.Close())
	}
	return err
}
