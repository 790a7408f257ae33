package e2e

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"beckon/internal/config"
	"beckon/internal/programtest"
	"beckon/internal/storetest"
	"beckon/internal/watest"
)

func TestARestoreBringsNothingErasedBack(t *testing.T) {
	storetest.SQLiteOnly(t)
	r := ownNumber(t).Start()
	r.Dana.Says(r.Group, "we meet at noon")
	deleted := r.Dana.Says(r.Group, "the code is zqxjvkwdeleted")
	edited := r.Dana.Says(r.Group, "chapter zqxjvkwedited")
	r.ReplyTo(r.Omer.Says(r.Group, "@claude my zqxjvkwforgotten question"))
	r.Run("notes", "add", "Gate", "zqxjvkwnote")
	backup := filepath.Join(t.TempDir(), "backup.db")
	r.Run("backup", backup)

	r.Dana.Revokes(deleted)
	r.Dana.Edits(edited, "chapter nine", watest.EditWrapped)
	r.Omer.RepliesTo(r.ReplyTo(r.Omer.Says(r.Group, "@claude forget me")), "yes")
	contains(t, r.Group.Next().Text, "Done")
	r.Omer.Says(r.Group, "@claude opt out")
	contains(t, r.Group.Next().Text, "store nothing")
	r.Run("notes", "remove", "1")
	r.Dana.Says(r.Group, "newer than the backup").WaitConfirmed()
	contains(t, r.Refuses("restore", backup, "--yes"), "the bot is running")
	r.Kill()

	dashboard := r.Spawn("dashboard")
	dashboard.Await(`Serving the dashboard`)
	contains(t, r.Refuses("restore", backup, "--yes"), "another process")
	dashboard.Stop()
	contains(t, r.Refuses("restore", backup), "lost for good: messages: ", "add --yes")

	killed := spawnOnTerminal(t, r.command("restore", backup))
	killed.Await(`Restore it\?`)
	contains(t, r.Refuses("status"), `"beckon restore" is at work`)
	killed.Kill()
	contains(t, r.History(), "newer than the backup")
	equal(t, "copies of the history", r.FilesHolding("we meet at noon"), "beckon.db")

	restore := spawnOnTerminal(t, r.command("restore", backup))
	restore.Answer(`Restore it\?`, "yes")
	equal(t, "exit status", restore.Wait(), 0)
	equal(t, "files with erased text", r.FilesHolding("zqxjvkw"), "")

	r.Start()
	r.Omer.Says(r.Group, "zqxjvkwoptedout")
	r.ExpectSilence()
	contains(t, r.History(), "we meet at noon", "chapter nine")
	lacks(t, r.History(), "zqxjvkw", "newer than the backup")
}

func TestAMoveToANewComputerNeedsNoNewPairing(t *testing.T) {
	storetest.SQLiteOnly(t)
	r := ownNumber(t)
	must(t, os.WriteFile(r.Home.Persona(), []byte("You are a dry-witted librarian.\n"), 0o600))
	r.Start().ReplyTo(r.Dana.Says(r.Group, "@claude we meet at the Blue Parrot"))
	r.Stop()
	archive := filepath.Join(t.TempDir(), "move.tar.gz")
	r.Run("backup", "--all", "--keys", archive)
	must(t, os.RemoveAll(string(r.Home)))
	r.Home = config.Home(filepath.Join(t.TempDir(), "elsewhere"))
	r.Env = append(r.Env, "BECKON_HOME="+string(r.Home))
	onTheWay := r.Dana.Says(r.Group, "@claude where do we meet?")

	contains(t, r.Run("restore", archive, "--yes"), "The link to WhatsApp comes from the backup")

	r.Start().ReplyTo(onTheWay)
	contains(t, r.Prompt(), "Blue Parrot")
	contains(t, r.Model.Requests()[1].System, "dry-witted librarian")
	r.Stop()

	// The archive's keys are now behind those of the members' phones.
	contains(t, r.Run("restore", archive, "--yes"), "The present link to WhatsApp stays")
	r.Start().ReplyTo(r.Dana.Says(r.Group, "@claude still there?"))
}

func TestTheFirstReleasesBackupRestores(t *testing.T) {
	storetest.SQLiteOnly(t)
	in := newInstall(t)
	backup := filepath.Join(string(releaseOnSQLite), "backup.db")

	contains(t, in.Run("restore", backup, "--yes"), "may come back", "beckon login")

	want, err := os.ReadFile(releaseOnSQLite.printed("export"))
	must(t, err)
	exported := report[struct{}](in, releasedCommands()["export"]...)
	equal(t, "lines of the export", len(exported), bytes.Count(want, []byte("\n")))
	equal(t, "files with a reminder", in.FilesHolding("renew the library card"), "beckon.db")

	in.Run("forget", "--group", "Book club", "--member", "עומר", "--yes")
	contains(t, in.Run("restore", backup, "--yes"), "switches are kept")
	equal(t, "files with his words", in.FilesHolding("אני מביא"), "")
	equal(t, "files with hers", in.FilesHolding("Blue Parrot 🦜"), "beckon.db")
}

func TestARestoreSaysWhatTheArchivesRetentionWillErase(t *testing.T) {
	storetest.SQLiteOnly(t)
	r := ownNumber(t)
	r.Import(r.Export(exported(time.Now().AddDate(0, 0, -40), "Dana", "the plumber is Yossi")))
	archive := filepath.Join(t.TempDir(), "all.tar.gz")
	// The variable keeps the message for the backup, as if it had grown old only since.
	set(r.install, "bot.retention", "30d")
	environment := r.Env
	r.Env = append(slices.Clone(environment), "BECKON_BOT_RETENTION=0s")
	r.Run("backup", "--all", archive)
	lacks(t, r.Refuses("restore", archive), "Too old")
	r.Env = environment
	set(r.install, "bot.retention", "0s")

	contains(t, r.Run("restore", archive, "--yes"), "Too old for the retention that will apply: 1.")
	set(r.install, "bot.retention", "0s")
	contains(t, r.Run("export"), "Yossi")
}

func TestARemovedGroupKeepsItsPresentRetentionThroughARestore(t *testing.T) {
	storetest.SQLiteOnly(t)
	r := ownNumber(t)
	r.Import(r.Export(exported(time.Now().AddDate(0, 0, -40), "Dana", "the plumber is Yossi")))
	backup := filepath.Join(t.TempDir(), "backup.db")
	r.Run("backup", backup)
	set(r.install, "bot.retention", "400d")
	r.Run("groups", "remove", "Book club")

	r.Run("restore", backup, "--yes")
	set(r.install, "bot.retention", "30d")
	r.Run("groups", "add", "Book club")
	equal(t, "retention", r.retentionOf("Book club"), 400*24*time.Hour)
}

func TestARestoreOntoAMountedFileIsRefusedAndChangesNothing(t *testing.T) {
	storetest.SQLiteOnly(t)
	unshare := programtest.Find(t, "unshare", "it comes with Linux's util-linux")
	if output, err := exec.Command(unshare, "--map-root-user", "--mount", "true").CombinedOutput(); err != nil {
		t.Skipf("this system gives a user no mounts of their own: %s", output)
	}
	r := ownNumber(t)
	archive := filepath.Join(t.TempDir(), "all.tar.gz")
	r.Run("backup", "--all", archive)
	r.Run("notes", "add", "Gate", "the code is 4821")

	// Only the restore sees the mount, as it would in a container.
	const script = `mount --bind "$1" "$1" && exec beckon restore "$2" --yes`
	command := exec.Command(unshare, "--map-root-user", "--mount", "sh", "-c", script, "sh", r.Home.Settings(), archive)
	command.Env = r.Env
	restore := spawn(t, command)

	equal(t, "the exit status", restore.Wait(), 1)
	contains(t, restore.Output(), "beckon.toml is mounted by itself")
	contains(t, r.Run("notes"), "4821")
}

func TestAKeyInTheHomeFolderBelongsInTheNewHomeFolder(t *testing.T) {
	storetest.SQLiteOnly(t)
	r := ownNumber(t)
	oldHome, newHome := filepath.Dir(string(r.Home)), t.TempDir()
	must(t, os.WriteFile(filepath.Join(oldHome, "my.key"), []byte(apiKey), 0o600))
	r.Env = append(r.Env, "BECKON_MODEL_API_KEY_FILE=~/my.key")
	archive := filepath.Join(t.TempDir(), "move.tar.gz")
	r.Run("backup", "--all", "--keys", archive)
	r.Env = append(r.Env, "HOME="+newHome)

	place := filepath.Join(newHome, "my.key")
	contains(t, r.Run("restore", archive, "--yes"), "Move restored-api_key-3 from there to "+place)
	must(t, os.Rename(filepath.Join(newHome, ".beckon", "restored-api_key-3"), place))
	lacks(t, r.Run("restore", archive, "--yes"), "Move", "Mend the settings")

	r.Env = append(r.Env, "HOME=")
	contains(t, r.Run("restore", archive, "--yes", "--home", t.TempDir()), "from there to ~/my.key")
}
