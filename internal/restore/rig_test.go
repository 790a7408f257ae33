package restore

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"beckon/internal/backup"
	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
	"beckon/internal/storetest"
	"beckon/internal/whatsapp"
)

const erasedText = "zqxjvkw"

// rig is a data folder with a backup of it. Since the backup, a message was deleted and another has come, and the
// settings and the persona have changed. The folder has no pairing, and the archive has one.
type rig struct {
	t              *testing.T
	home           config.Home
	plain, archive string
}

func newRig(t *testing.T) *rig {
	t.Helper()
	r := &rig{t: t, home: config.Home(storetest.QuickDir(t)), archive: filepath.Join(t.TempDir(), "all.tar.gz")}
	packed := t.TempDir()
	r.plain = filepath.Join(packed, backup.HistoryName)
	storetest.CopyTemplate(t, r.home.Database())
	r.useHistory(func(db *store.DB) {
		r.say(db, "A", "stays")
		r.say(db, "B", erasedText)
		must(t, db.Backup(t.Context(), r.plain))
		must(t, db.Write(t.Context(), func(tx *store.Tx) error {
			return tx.DeleteMessage(t.Context(), 1, "B", store.Anyone)
		}))
		r.say(db, "C", "newer")
	})
	r.write(r.home.Settings(), "# present")
	r.write(r.home.Persona(), "present")

	r.write(filepath.Join(packed, backup.SettingsName), "# backup")
	r.write(filepath.Join(packed, "persona-1"), "backup")
	r.write(filepath.Join(packed, "persona-2"), "backup")
	r.write(filepath.Join(packed, "persona-3"), "backup")
	r.pair(filepath.Join(packed, backup.PairingName), "backup-device")
	var archive bytes.Buffer
	_, err := backup.Write(t.Context(), &archive, packed, []backup.File{
		{Name: backup.HistoryName, Kind: backup.KindHistory, Path: backup.HistoryName},
		{Name: backup.SettingsName, Kind: backup.KindSettings, Path: backup.SettingsName},
		{Name: backup.PairingName, Kind: backup.KindPairing, Path: backup.PairingName},
		{Name: "persona-1", Kind: backup.KindPersona, Path: "persona.md"},
		{Name: "persona-2", Kind: backup.KindPersona, Path: "personas/club.md"},
		{Name: "persona-3", Kind: backup.KindPersona, Outside: r.outsidePersona()},
	}, time.Now())
	must(t, err)
	r.write(r.archive, archive.String())
	return r
}

func (r *rig) outsidePersona() string { return filepath.Join(filepath.Dir(r.archive), "outside.md") }

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func (r *rig) write(path, content string) {
	r.t.Helper()
	must(r.t, os.WriteFile(path, []byte(content), 0o600))
}

func (r *rig) read(path string) string {
	r.t.Helper()
	content, err := os.ReadFile(path)
	must(r.t, err)
	return string(content)
}

func (r *rig) useHistory(use func(*store.DB)) {
	r.t.Helper()
	db, err := store.Open(r.t.Context(), r.home.Database(), time.Now)
	must(r.t, err)
	use(db)
	must(r.t, db.Close())
}

func (r *rig) say(db *store.DB, id, text string) {
	r.t.Helper()
	ctx := r.t.Context()
	must(r.t, db.Write(ctx, func(tx *store.Tx) error {
		group, err := tx.EnsureGroup(ctx, "Club", "1@g.us")
		must(r.t, err)
		dana, err := tx.EnsureMember(ctx, chat.Person{LID: "11", Name: "Dana"})
		must(r.t, err)
		_, err = tx.AddMessage(ctx, store.Message{
			Group: group, Sender: dana, ExternalID: id, Time: tx.Now(), Kind: chat.KindText, Text: text,
		})
		return err
	}))
}

// execute runs SQL on a file that is closed before and after.
func (r *rig) execute(path, statement string) {
	r.t.Helper()
	db := storetest.Connect(r.t, path)
	_, err := db.ExecContext(r.t.Context(), statement)
	must(r.t, err)
	must(r.t, db.Close())
}

// pair makes a key file that has a device, and a sent message whose text is the device's name with "-sent".
func (r *rig) pair(path, device string) {
	r.t.Helper()
	must(r.t, whatsapp.Prepare(r.t.Context(), path))
	r.execute(path, `
		INSERT INTO whatsmeow_device (jid, registration_id, noise_key, identity_key, signed_pre_key, signed_pre_key_id,
			signed_pre_key_sig, adv_key, adv_details, adv_account_sig, adv_account_sig_key, adv_device_sig)
		VALUES ('`+device+`', 1, zeroblob(32), zeroblob(32), zeroblob(32), 1, zeroblob(64), x'', x'', zeroblob(64),
			zeroblob(32), zeroblob(64));
		INSERT INTO whatsmeow_retry_buffer VALUES ('`+device+`', 'chat', 'ID', 'wa', '`+device+`-sent', 1)`)
}

func (r *rig) prepare(file string) (*Restore, error) {
	return Prepare(r.t.Context(), r.home, nil, file, time.Now)
}

func (r *rig) restore(file string) Plan {
	r.t.Helper()
	prepared, err := r.prepare(file)
	must(r.t, err)
	must(r.t, prepared.Commit(r.t.Context()))
	must(r.t, prepared.Close())
	return prepared.Plan
}

// messages returns the history's texts, with "|" between.
func (r *rig) messages() string {
	var texts []string
	r.useHistory(func(db *store.DB) {
		messages, err := db.MessagesSince(r.t.Context(), 1, 0, 100)
		must(r.t, err)
		for _, m := range messages {
			texts = append(texts, m.Text)
		}
	})
	return strings.Join(texts, "|")
}

// filesHolding names the files anywhere in the data folder whose bytes hold a text.
func (r *rig) filesHolding(text string) string {
	r.t.Helper()
	var names []string
	must(r.t, fs.WalkDir(os.DirFS(string(r.home)), ".", func(name string, entry fs.DirEntry, err error) error {
		must(r.t, err)
		if !entry.IsDir() && strings.Contains(r.read(filepath.Join(string(r.home), name)), text) {
			names = append(names, name)
		}
		return nil
	}))
	return strings.Join(names, " ")
}

func (r *rig) expectOldState() {
	r.t.Helper()
	expect(r.t, "files of the backup", r.filesHolding("backup"), "")
	expect(r.t, "files with erased text", r.filesHolding(erasedText), "")
	expect(r.t, "settings", r.read(r.home.Settings()), "# present")
	expect(r.t, "messages", r.messages(), "stays|newer")
}

func (r *rig) expectNewState() {
	r.t.Helper()
	expect(r.t, "files with erased text", r.filesHolding(erasedText), "")
	expect(r.t, "files of the old history", r.filesHolding("newer"), "")
	expect(r.t, "files of the backup", r.filesHolding("backup"),
		"beckon.toml persona.md personas/club.md restored-persona-3 whatsapp.db")
	expect(r.t, "messages", r.messages(), "stays")
}

// zeroFirstPage damages one table of the present history.
func (r *rig) zeroFirstPage(table string) {
	r.t.Helper()
	db := storetest.Connect(r.t, r.home.Database())
	var page, size int
	must(r.t, db.QueryRowContext(r.t.Context(), `
		SELECT rootpage, page_size FROM sqlite_schema, pragma_page_size WHERE name = $1`, table).Scan(&page, &size))
	must(r.t, db.Close())
	content := []byte(r.read(r.home.Database()))
	clear(content[(page-1)*size : page*size])
	r.write(r.home.Database(), string(content))
}
