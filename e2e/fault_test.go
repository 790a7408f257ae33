package e2e

import (
	"bytes"
	"database/sql"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"beckon/internal/programtest"
	"beckon/internal/storetest"
	"beckon/internal/watest"
)

// FillDisk makes the running bot's writes fail from a size of file on, as they would on a full disk.
func (r *room) FillDisk(size int64) (free func()) {
	prlimit := programtest.Find(r.t, "prlimit", "it is part of Linux's util-linux")
	limit := func(soft string) {
		must(r.t, exec.Command(prlimit, "--pid", strconv.Itoa(r.Bot.cmd.Process.Pid), "--fsize="+soft+":").Run())
	}
	limit(strconv.FormatInt(size, 10))
	return func() { limit("unlimited") }
}

func TestAFullDiskLosesNothingAndHeals(t *testing.T) {
	t.Parallel()
	storetest.SQLiteOnly(t)
	// With no room the keys' file fails first. With a little, either file may, in mid-transaction.
	for name, size := range map[string]int64{"at once": 0, "by degrees": 1 << 20} {
		t.Run(name, func(t *testing.T) {
			r := ownNumberOnDisk(t).Start()
			r.Dana.Says(r.Group, "before").WaitConfirmed()
			free := r.FillDisk(size)
			var said []*watest.Sent
			for i := range 100 {
				said = append(said, r.Dana.Says(r.Group, fmt.Sprintf("message %d;", i)))
			}
			r.Bot.Await("could not take a message")
			r.Bot.Await("reconnecting")
			var confirmed []string
			for _, sent := range said {
				if sent.Confirmed() {
					confirmed = append(confirmed, sent.Text)
				}
			}
			contains(t, r.History(), confirmed...)
			equal(t, "WhatsApp still holds some", len(confirmed) < len(said), true)

			free()
			r.WhatsApp.WaitAllConfirmed()
			history := r.History()
			for _, sent := range said {
				equal(t, "copies of "+sent.Text, strings.Count(history, sent.Text), 1)
			}
			r.ExpectSilence()
		})
	}
}

func TestAnAnswerThatMetAFullDiskIsSentOnceThereIsRoom(t *testing.T) {
	storetest.SQLiteOnly(t)
	r := ownNumberOnDisk(t).Start()
	release := r.HoldModel("with nowhere to go")
	question := r.Dana.Says(r.Group, "@claude when?")
	r.Model.Next()
	free := r.FillDisk(0)
	release()
	r.Bot.Await("work failed.*worker=answer")
	free()
	r.ReplyTo(question)
	r.ExpectSilence()
}

func TestACorruptDatabaseIsExplainedAndABackupMendsIt(t *testing.T) {
	storetest.SQLiteOnly(t)
	r := ownNumberOnDisk(t).Start()
	r.Dana.Says(r.Group, "before the backup").WaitConfirmed()
	r.Stop()
	backup := filepath.Join(t.TempDir(), "backup.db")
	r.Run("backup", backup)
	rubbish := bytes.Repeat([]byte("rubbish "), 4096)
	must(t, os.WriteFile(r.Home.Database(), rubbish, 0o600))

	question := r.Dana.Says(r.Group, "@claude sent meanwhile")
	contains(t, r.Refuses("start"), r.Home.Database(), "backup")
	equal(t, "confirmed", question.Confirmed(), false)
	equal(t, "files that were left as they were", r.FilesHolding(string(rubbish)), "beckon.db")

	must(t, os.Rename(backup, r.Home.Database()))
	r.Start().ReplyTo(question)
	contains(t, r.Prompt(), "before the backup")
}

func TestANewerSchemaIsRefusedUntouched(t *testing.T) {
	storetest.SQLiteOnly(t)
	r := ownNumber(t)
	db, err := sql.Open("sqlite", r.Home.Database())
	must(t, err)
	_, err = db.Exec(`INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, TRUE)`)
	must(t, err)
	must(t, db.Close())
	before, err := os.ReadFile(r.Home.Database())
	must(t, err)

	question := r.Dana.Says(r.Group, "@claude hello")
	for _, command := range []string{"start", "status", "off"} {
		contains(t, r.Refuses(command), "newer Beckon", "update")
	}
	equal(t, "confirmed", question.Confirmed(), false)
	equal(t, "files that were left as they were", r.FilesHolding(string(before)), "beckon.db")
}

func TestSIGTERMInMidAnswerLeavesTheQuestionForTheNextStart(t *testing.T) {
	r := ownNumber(t).Start()
	defer r.HoldModel("never sent")()
	question := r.Dana.Says(r.Group, "@claude when?")
	call := r.Model.Next()
	r.Stop()
	select {
	case <-call.Ended:
	case <-time.After(patience):
		t.Error("the model's call outlived the bot")
	}
	equal(t, "posts, such as an apology", len(r.WhatsApp.Posts()), 0)
	equal(t, "reply", r.Start().ReplyTo(question).Text, "🤖 OK")
	r.ExpectSilence()
}
