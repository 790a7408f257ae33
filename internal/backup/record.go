package backup

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/lazyregexp"
)

const recordName = ".beckon-backups.json"

var installationIDShape = lazyregexp.New(`^[a-z2-7]{8}$`)

// record is what an installation remembers of its scheduled backups. It is a file that no backup holds, and not a
// row, so that an installation which was restored elsewhere doesn't take this one's backups for its own.
type record struct {
	// ID is in the name of each scheduled backup.
	ID string `json:"id"`
	// Home is the data folder that the ID was made for. A copy of the folder gets an ID of its own.
	Home string `json:"home"`
	// Dir is the folder that the fields below are about.
	Dir string `json:"dir"`
	// Last is zero until a backup has been made in Dir.
	Last time.Time `json:"last,omitzero"`
	// Failure says why the last try failed, and is empty if it didn't.
	Failure string `json:"failure,omitempty"`
}

// readRecord returns the record about a folder of backups. If there is none, it returns a new one that is not saved.
func readRecord(home config.Home, dir string) (record, error) {
	realHome, err := filepath.EvalSymlinks(string(home))
	if err != nil {
		return record{}, fmt.Errorf("read the data folder: %w", err)
	}
	blank := record{ID: strings.ToLower(rand.Text()[:8]), Home: realHome, Dir: dir}
	path := filepath.Join(realHome, recordName)
	data, err := readTextFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return blank, nil
	}
	if err != nil {
		return record{}, fmt.Errorf("read %s: %w", path, withoutPath(err))
	}
	var saved record
	if err := json.Unmarshal(data, &saved); err != nil {
		return record{}, fmt.Errorf("%s is damaged; delete it: %w", path, err)
	}
	if !installationIDShape.MatchString(saved.ID) {
		return record{}, fmt.Errorf("%s has no valid id; delete it", path)
	}
	if saved.Home != realHome {
		return blank, nil
	}
	if saved.Dir != dir {
		blank.ID = saved.ID
		return blank, nil
	}
	return saved, nil
}

// save replaces the file so that a crash leaves either the old record or the new. Only the running bot saves.
func (r record) save() error {
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	path := filepath.Join(r.Home, recordName)
	if err := writeDurably(path+".new", data); err != nil {
		return fmt.Errorf("write %s: %w", path, withoutPath(err))
	}
	return os.Rename(path+".new", path)
}

func writeDurably(path string, data []byte) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	if _, err := file.Write(data); err != nil {
		return err
	}
	return file.Sync()
}

// ReadStatus says how the scheduled backups stand, or returns nil if none are set. It doesn't look at their folder,
// which may be on a network that hangs.
func ReadStatus(home config.Home, settings *config.Settings, now time.Time) *control.BackupStatus {
	schedule := settings.Backup
	if schedule.Dir == "" {
		return nil
	}
	status := &control.BackupStatus{Dir: schedule.Dir}
	saved, err := readRecord(home, schedule.Dir)
	if err != nil {
		status.Failure = err.Error()
		return status
	}
	status.Failure = saved.Failure
	status.Due = !isRecent(saved.Last, now, schedule.Every)
	if !saved.Last.IsZero() {
		status.Last = saved.Last.In(settings.Location)
		status.File = saved.pathAt(saved.Last)
	}
	return status
}
