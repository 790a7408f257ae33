package e2e

import (
	"encoding/gob"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"beckon/internal/config"
	"beckon/internal/watest"
)

// savedLoginLifetime is short because the databases record when the link was last up, and no scenario may begin
// with what the bot would take for an outage.
const savedLoginLifetime = 20 * time.Second

// savedLogin is what "beckon login" left on both sides, in a room with the usual group.
type savedLogin struct {
	History, Keys []byte
	Link          watest.FreshLink
}

// loginOrCopy links the number. A login costs about as much as the rest of a scenario, so it copies the result of a
// recent one if it can. The room must be on SQLite, and have the preset's usual members and group.
func (r *room) loginOrCopy(preset config.Preset) {
	path := filepath.Join(os.Getenv(programs), "login-"+string(preset))
	if saved, isRecent := r.readSavedLogin(path); isRecent {
		must(r.t, os.WriteFile(r.Home.Database(), saved.History, 0o600))
		must(r.t, os.WriteFile(r.Home.WhatsApp(), saved.Keys, 0o600))
		r.WhatsApp.ResumeLink(saved.Link)
		return
	}
	r.skipMigrations()
	r.Login()
	r.saveLogin(path)
}

func (r *room) readSavedLogin(path string) (saved savedLogin, isRecent bool) {
	file, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return savedLogin{}, false
	}
	must(r.t, err)
	defer file.Close()
	info, err := file.Stat()
	must(r.t, err)
	if time.Since(info.ModTime()) > savedLoginLifetime {
		return savedLogin{}, false
	}
	must(r.t, gob.NewDecoder(file).Decode(&saved))
	return saved, true
}

// saveLogin writes under another name and then renames, so that no other scenario reads half of the file.
func (r *room) saveLogin(path string) {
	history, err := os.ReadFile(r.Home.Database())
	must(r.t, err)
	keys, err := os.ReadFile(r.Home.WhatsApp())
	must(r.t, err)
	draft, err := os.CreateTemp(filepath.Dir(path), "draft-")
	must(r.t, err)
	must(r.t, gob.NewEncoder(draft).Encode(savedLogin{History: history, Keys: keys, Link: r.WhatsApp.FreshLink()}))
	must(r.t, draft.Close())
	must(r.t, os.Rename(draft.Name(), path))
}
