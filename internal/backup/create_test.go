package backup

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
	"beckon/internal/storetest"
	"beckon/internal/whatsapp"
)

// rig is an installation on SQLite with a clock that the test sets, and an empty folder for its backups.
type rig struct {
	Installation
	t     *testing.T
	clock *storetest.Clock
	dir   string
}

func newRig(t *testing.T) *rig {
	storetest.SQLiteOnly(t)
	t.Parallel()
	home := config.Home(storetest.QuickDir(t))
	r := &rig{t: t, clock: storetest.NewClock(), dir: t.TempDir()}
	r.check(os.Rename(storetest.Migrated(t), home.Database()))
	r.Installation = Installation{
		Home: home, Settings: must(config.NewLive(home, nil, nil)), DB: storetest.OpenAt(t, home.Database(), r.clock.Now),
	}
	return r
}

func (r *rig) check(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) inHome(name string) string { return filepath.Join(string(r.Home), name) }

// createAndExtract makes a backup, and returns its files' contents by their Path or their Outside.
func (r *rig) createAndExtract(contents Contents) map[string]string {
	r.t.Helper()
	path := filepath.Join(r.t.TempDir(), "backup.tar.gz")
	_, err := r.Create(r.t.Context(), path, contents)
	r.check(err)
	if mode := must(os.Stat(path)).Mode().Perm(); mode != 0o600 {
		r.t.Errorf("the archive has mode %o", mode)
	}
	r.assertNoLeftovers(filepath.Dir(path))
	folder := r.t.TempDir()
	files := map[string]string{}
	for _, file := range must(Extract(r.t.Context(), bytes.NewReader(must(os.ReadFile(path))), folder)).Files {
		files[file.Path+file.Outside] = string(must(os.ReadFile(filepath.Join(folder, file.Name))))
	}
	return files
}

func (r *rig) assertNoLeftovers(dir string) {
	r.t.Helper()
	for _, folder := range []string{dir, string(r.Home)} {
		if left := must(fs.Glob(os.DirFS(folder), temporaryPrefix+"*")); len(left) > 0 {
			r.t.Errorf("%s still holds %v", folder, left)
		}
	}
}

// pair writes a key file that has a device, and a message in each of the library's two buffers.
func (r *rig) pair(sent, received string) {
	r.check(whatsapp.Prepare(r.t.Context(), r.Home.WhatsApp()))
	keys := storetest.Connect(r.t, r.Home.WhatsApp())
	must(keys.Exec(`
		INSERT INTO whatsmeow_device (jid, registration_id, noise_key, identity_key, signed_pre_key, signed_pre_key_id,
			signed_pre_key_sig, adv_key, adv_details, adv_account_sig, adv_account_sig_key, adv_device_sig)
		VALUES ('device-of-the-test', 1, zeroblob(32), zeroblob(32), zeroblob(32), 1,
			zeroblob(64), '', '', zeroblob(64), zeroblob(32), zeroblob(64))`))
	must(keys.Exec(`INSERT INTO whatsmeow_retry_buffer (our_jid, chat_jid, message_id, format, plaintext, timestamp)
		VALUES ('device-of-the-test', 'chat', 'id', 'wa', $1, 1)`, sent))
	must(keys.Exec(`INSERT INTO whatsmeow_event_buffer (our_jid, ciphertext_hash, plaintext, server_timestamp, insert_timestamp)
		VALUES ('device-of-the-test', zeroblob(32), $1, 1, 1)`, received))
}

func TestOnlyABackupWithKeysHoldsThem(t *testing.T) {
	r := newRig(t)
	outside := filepath.Join(t.TempDir(), "club.md")
	settings := fmt.Sprintf("[model]\napi_key_file = \"key\"\n"+
		"[[groups]]\nname = \"Club\"\npersona = %q\n[[groups]]\nname = \"Choir\"\npersona = \"groups/choir.md\"\n"+
		"[[groups]]\nname = \"Band\"\npersona = %q\n", outside, r.inHome("groups")+"/./choir.md")
	for path, text := range map[string]string{
		outside: "club", r.inHome("groups/choir.md"): "choir", r.Home.Persona(): "everyone", r.inHome("key"): "made-up-key",
		r.Home.DashboardToken(): "token", r.inHome("setup-sign-ins/a"): "sign-in", r.Home.Settings(): settings,
	} {
		writeText(t, path, text)
	}
	r.pair("sent marzipan", "received nougat")

	want := map[string]string{SettingsName: settings, "persona.md": "everyone", "groups/choir.md": "choir", outside: "club"}
	without := r.createAndExtract(WithoutKeys)
	delete(without, HistoryName)
	if fmt.Sprint(without) != fmt.Sprint(want) {
		t.Errorf("without keys: got %.200q, want %q", without, want)
	}

	with := r.createAndExtract(WithKeys)
	pairing := with[PairingName]
	if !strings.Contains(pairing, "device-of-the-test") {
		t.Error("the pairing lacks its device")
	}
	if strings.Contains(pairing, "marzipan") || strings.Contains(pairing, "nougat") {
		t.Error("the pairing holds a message")
	}
	delete(with, HistoryName)
	delete(with, PairingName)
	want["key"] = "made-up-key"
	if fmt.Sprint(with) != fmt.Sprint(want) {
		t.Errorf("with keys: got %.200q, want %q", with, want)
	}
}

func TestThereIsNoPairingUntilANumberIsLinked(t *testing.T) {
	r := newRig(t)
	r.check(whatsapp.Prepare(t.Context(), r.Home.WhatsApp()))
	if files := r.createAndExtract(WithKeys); len(files) != 1 || files[HistoryName] == "" {
		t.Errorf("got %.20q, want only the history", files)
	}
}

func TestABackupLacksWhatIsDueToBeErased(t *testing.T) {
	r := newRig(t)
	ctx := t.Context()
	const address chat.Address = "120363000000000001@g.us"
	r.check(config.AddGroup(r.Home, "Club", address))
	r.check(r.DB.Write(ctx, func(tx *store.Tx) error {
		group := must(tx.EnsureGroup(ctx, "Club", address))
		dana := must(tx.EnsureMember(ctx, chat.Person{Phone: "15550100002", Name: "Dana"}))
		omer := must(tx.EnsureMember(ctx, chat.Person{Phone: "15550100003", Name: "Omer"}))
		say := func(sender store.Member, text string, expires time.Time) {
			must(tx.AddMessage(ctx, store.Message{
				Group: group, Sender: sender, Source: chat.SourceWhatsApp, Kind: chat.KindText, ExternalID: fmt.Sprintf("%x", text),
				Time: tx.Now().Add(-time.Minute), Text: text, Expires: expires,
			}))
		}
		for i := range 40 {
			say(omer, fmt.Sprint("marzipan ", i), time.Time{})
			say(dana, fmt.Sprint("nougat ", i), tx.Now().Add(time.Hour))
			say(dana, fmt.Sprint("liquorice ", i), time.Time{})
		}
		must(tx.RaiseWarning(ctx, WarningPrefix+"/earlier-failure", tx.Now()))
		return tx.ForgetUntil(ctx, group, omer.ID, tx.Now(), tx.Now())
	}))
	r.clock.Advance(2 * time.Hour)

	history := r.createAndExtract(WithoutKeys)[HistoryName]
	for text, want := range map[string]bool{"marzipan": false, "nougat": false, "earlier-failure": false, "liquorice 39": true} {
		if got := strings.Contains(history, text); got != want {
			t.Errorf("the backup holds %q: %t", text, got)
		}
	}
}

func TestABackupIsRefusedWhereItCannotGo(t *testing.T) {
	r := newRig(t)
	writeText(t, filepath.Join(r.dir, "taken"), "mine")
	writeText(t, r.inHome("inner/file"), "")
	r.check(os.Symlink(r.inHome("inner"), filepath.Join(r.dir, "link")))
	r.check(os.Symlink("nowhere", filepath.Join(r.dir, "dangling")))
	for path, want := range map[string]string{
		filepath.Join(r.dir, "taken"):       "exists already",
		filepath.Join(r.dir, "dangling"):    "exists already",
		filepath.Join(r.dir, "missing/new"): "doesn't exist",
		filepath.Join(r.dir, "link/new"):    "inside the data folder",
		r.inHome("new"):                     "inside the data folder",
	} {
		if _, err := r.Create(t.Context(), path, WithoutKeys); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s: got %v, want %q", path, err, want)
		}
		if err := r.CopyHistory(t.Context(), path); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("%s, for only the history: got %v, want %q", path, err, want)
		}
	}
}

func TestAFileThatAppearsDuringABackupIsNotReplaced(t *testing.T) {
	finished, path := filepath.Join(t.TempDir(), "finished"), filepath.Join(t.TempDir(), "taken")
	writeText(t, finished, "archive")
	writeText(t, path, "mine")
	err := publish(finished, path)
	if content := string(must(os.ReadFile(path))); err == nil || content != "mine" {
		t.Errorf("got %v, and the file holds %q", err, content)
	}
}

func TestAFailedBackupLeavesNothing(t *testing.T) {
	r := newRig(t)
	path := filepath.Join(r.dir, "new")
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := r.Create(cancelled, path, WithoutKeys); !errors.Is(err, context.Canceled) {
		t.Errorf("when cancelled: %v", err)
	}
	writeText(t, r.Home.DashboardToken(), "token")
	writeText(t, r.Home.Settings(), "[model]\napi_key_file = \"dashboard.token\"\n")
	if _, err := r.Create(t.Context(), path, WithKeys); !strings.Contains(fmt.Sprint(err), "dashboard.token") {
		t.Errorf("with the dashboard's token as a key: %v", err)
	}
	r.assertNoLeftovers(r.dir)
	if left := must(os.ReadDir(r.dir)); len(left) > 0 {
		t.Errorf("left %v", left)
	}
}

func TestASweepRemovesWhatAKilledBackupLeft(t *testing.T) {
	r := newRig(t)
	writeText(t, r.inHome(temporaryPrefix+"1/"+destinationNote), r.dir)
	writeText(t, filepath.Join(r.dir, temporaryPrefix+"2/partial"), "text")
	writeText(t, filepath.Join(r.dir, "other/file"), "text")
	r.check(SweepLeftovers(r.Home))
	r.assertNoLeftovers(r.dir)
	if left := namesIn(r.dir); !slices.Equal(left, []string{"other"}) {
		t.Errorf("left %v", left)
	}
}

// watchedContext calls a function whenever work under it looks for a cancellation.
type watchedContext struct {
	context.Context
	onCheck func()
}

func (c watchedContext) Done() <-chan struct{} {
	c.onCheck()
	return c.Context.Done()
}

func TestASweepCanFindAnUnfinishedCopyOfTheHistory(t *testing.T) {
	r := newRig(t)
	var noted string
	readNote := sync.OnceFunc(func() {
		for _, note := range must(fs.Glob(os.DirFS(string(r.Home)), temporaryPrefix+"*/"+destinationNote)) {
			noted = string(must(os.ReadFile(r.inHome(note))))
		}
	})

	r.check(r.CopyHistory(watchedContext{t.Context(), readNote}, filepath.Join(r.dir, "history.db")))

	if noted != r.dir {
		t.Errorf("during the copy, the data folder named %q, want %q", noted, r.dir)
	}
	r.assertNoLeftovers(r.dir)
}

func TestABackupThatWouldFillTheBotsDiskIsRefused(t *testing.T) {
	home := config.Home(t.TempDir())
	writeText(t, home.Database(), "")
	// The file is sparse, so it takes no space.
	if err := os.Truncate(home.Database(), 8<<40); err != nil {
		t.Fatal(err)
	}
	if err := checkRoomForCopies(home); !strings.Contains(fmt.Sprint(err), "free some space") {
		t.Errorf("got %v", err)
	}
}

// namesIn lists a folder without its hidden files.
func namesIn(dir string) []string { return must(fs.Glob(os.DirFS(dir), "[^.]*")) }
