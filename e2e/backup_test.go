package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"beckon/internal/backup"
	"beckon/internal/doctor"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

func TestARunningBotIsBackedUpWithItsKeys(t *testing.T) {
	storetest.SQLiteOnly(t)
	r := ownNumber(t).Start()
	r.ModelSays("The gate word is marzipan.")
	r.ReplyTo(r.Dana.Says(r.Group, "@claude what is the gate word?"))
	path := filepath.Join(t.TempDir(), "all.tar.gz")
	contains(t, r.Refuses("backup", "--keys", path), "only with --all")
	contains(t, r.Run("backup", "--all", "--keys", path), "has the WhatsApp account")

	archive, err := os.Open(path)
	must(t, err)
	defer archive.Close()
	unpacked := t.TempDir()
	_, err = backup.Extract(t.Context(), archive, unpacked)
	must(t, err)
	keys, err := os.ReadFile(filepath.Join(unpacked, backup.PairingName))
	must(t, err)
	equal(t, "the keys hold the answer", strings.Contains(string(keys), "marzipan"), false)
	equal(t, "history", r.Run("--home", unpacked, "export"), r.Run("export"))
}

func TestTheOwnerHearsOnceOfFailingBackups(t *testing.T) {
	storetest.SQLiteOnly(t)
	r := ownNumber(t)
	dir := filepath.Join(t.TempDir(), "disk")
	set(r.install, "backup.dir", dir)
	alerts := r.RecordAlerts()
	r.Start()
	contains(t, r.OwnerChat().Next().Text, "A backup failed", dir, "mount its disk")
	contains(t, r.Run("status"), "the last try failed")
	contains(t, r.Doctor("backup", doctor.Failed), "doesn't exist")

	// An edit has the bot try again at once.
	must(t, os.WriteFile(dir, nil, 0o600))
	set(r.install, "backup.keep", 3)
	r.Bot.Await("not a directory")
	must(t, os.Remove(dir))
	must(t, os.Mkdir(dir, 0o700))
	set(r.install, "backup.keep", 4)
	r.Bot.Await("backed up")
	contains(t, r.Doctor("backup", doctor.Passed), r.Status().Backup.File)
	r.Change(func(tx *store.Tx) error {
		isRaised, err := tx.HasWarningAfter(t.Context(), backup.WarningPrefix+dir, time.Time{})
		equal(t, "the next failure would go untold", isRaised, false)
		return err
	})

	r.Dana.RepliesTo(r.ReplyTo(r.Dana.Says(r.Group, "@claude forget me")), "yes")
	contains(t, r.Group.Next().Text, "backups still hold it")
	r.Stop()
	equal(t, "alerts", strings.Count(alerts(), "A backup failed"), 1)
}

func TestBackupsAreRefusedOnPostgres(t *testing.T) {
	in := newInstall(t)
	in.UsePostgres(storetest.Postgres(t))
	in.Env = append(in.Env, "BECKON_BACKUP_DIR="+t.TempDir())
	contains(t, in.Refuses("backup", "--all", t.TempDir()), "pg_dump")
	contains(t, in.Refuses("start"), "backup.dir", "pg_dump")
	contains(t, in.Doctor("backup", doctor.Failed), "PostgreSQL")
}

func TestABackupIsRefusedIfItsFolderOrALinkedFileIsMissing(t *testing.T) {
	storetest.SQLiteOnly(t)
	r := ownNumber(t)
	folder := t.TempDir()
	contains(t, r.Refuses("backup", folder+"/weekly/"), "there is no folder")
	must(t, os.Remove(r.Home.Persona()))
	must(t, os.Symlink(filepath.Join(folder, "unmounted.md"), r.Home.Persona()))
	contains(t, r.Refuses("backup", "--all", folder), "persona.md is a link that leads nowhere")
	left, err := os.ReadDir(folder)
	must(t, err)
	equal(t, "files written", len(left), 0)
}
