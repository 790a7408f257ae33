//go:build released

package e2e

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"testing"
	"time"

	"beckon/internal/storetest"
	"beckon/internal/watest"
)

// TestWriteReleasedData has the stand-in build that BECKON_TEST_RELEASED names write a made-up history.
func TestWriteReleasedData(t *testing.T) {
	for _, folder := range []release{releaseOnSQLite, releaseOnPostgres} {
		t.Run(filepath.Base(string(folder)), func(t *testing.T) {
			storetest.SQLiteOnly(t)
			in := newInstall(t)
			in.Binary = os.Getenv("BECKON_TEST_RELEASED")
			if in.Binary == "" {
				t.Fatal("run scripts/released-data, which builds the first release")
			}
			if folder == releaseOnPostgres {
				in.UsePostgres(storetest.Postgres(t))
			}
			cast := newReleasedCast(in)
			cast.setUp()
			cast.talk()
			cast.save(folder)
		})
	}
}

func (c releasedCast) setUp() {
	c.Run("init", "--name", "Claude", "--name", "קלוד")
	c.Login()
	c.Run("groups", "add", "Book club")
	c.Run("groups", "add", "Trip")
	c.WhatsApp.WaitOffline()
	set(c.install, "timezone", "Asia/Jerusalem")
	set(c.install, "bot.cooldown", "0s")
	set(c.install, "bot.hourly_cap", 77)
	must(c.t, os.WriteFile(c.Home.Persona(), []byte("You are the book club's dry-witted librarian.\n"), 0o600))
	c.Import(c.Export(
		"14/03/2023, 09:01 - Dana: shall we read Middlemarch?",
		"14/03/2023, 09:02 - Auntie: only if there is cake",
		"and a second line",
		"14/03/2023, 09:03 - Auntie: <Media omitted>"))
}

func (c releasedCast) talk() {
	c.Start()
	c.Dana.Says(c.Group, "we meet at the Blue Parrot 🦜")
	c.Omer.Says(c.Group, "אני מביא את העוגה")
	c.Omer.Send(c.Group, c.WhatsApp.NewImage(photo(c.t.(*testing.T), 8), "the cover").Message)
	c.Dana.Edits(c.Dana.Says(c.Group, "chapter zqxjvkwedited"), "chapter nine", watest.EditWrapped)
	c.Omer.Revokes(c.Omer.Says(c.Group, "the code is zqxjvkwdeleted", watest.WithID(releasedDeletedID)))
	c.Dana.Says(c.Trip, "the ferry leaves at noon")
	c.Omer.Votes(c.Dana.Polls(c.Group, "Which day?", []string{"Sunday", "Monday"}), "Monday")
	c.ModelSays("At the Blue Parrot.")
	c.ReplyTo(c.Omer.Says(c.Group, "@claude where do we meet?"))

	c.Dana.Says(c.Group, "@claude poll: Pizza or sushi? pizza, sushi")
	poll := c.Group.Next()
	c.Dana.Votes(poll, "sushi")
	c.Omer.Votes(poll, "sushi")
	c.ReplyTo(c.Dana.Says(c.Group, "@claude remind us in 300 days to renew the library card"))
	c.ReplyTo(c.Omer.Says(c.Group, "@קלוד תזכיר לנו כל יום שלישי ב-19:00 לאפות"))

	c.Gil.Says(c.Group, "my address is zqxjvkwforgotten")
	c.Gil.RepliesTo(c.ReplyTo(c.Gil.Says(c.Group, "@claude forget me")), "yes")
	contains(c.t, c.Group.Next().Text, "Done")
	c.Gil.Says(c.Group, "@claude opt out")
	contains(c.t, c.Group.Next().Text, "store nothing")
	c.Rafi.Says(c.Group, "buy my book")
	contains(c.t, c.ReplyTo(c.Owner.Mentions(c.Group, c.Group.Address(c.Rafi), "!mute")).Text, "Rafi")
	c.ReplyTo(c.Owner.Says(c.Trip, "!off"))
	c.WhatsApp.WaitAllConfirmed()
	c.Stop()

	c.Run("members", "link", "Dana", "Dana", "--group", "Book club")
	c.ModelSays("They chose Monday and sushi.")
	c.Run("digest", "--group", "Book club", "--since", time.Now().Add(-time.Hour).Format(time.RFC3339))
}

func (c releasedCast) save(folder release) {
	write := func(path string, data []byte) {
		must(c.t, os.MkdirAll(filepath.Dir(path), 0o755))
		must(c.t, os.WriteFile(path, data, 0o644))
	}
	must(c.t, os.RemoveAll(string(folder)))
	for name, args := range releasedCommands() {
		write(folder.printed(name), []byte(c.Run(args...)))
	}
	write(folder.printed("status"), []byte(c.Run("status", "--json")))
	device, err := json.Marshal(c.WhatsApp.Device())
	must(c.t, err)
	write(folder.device(), device)
	if folder == releaseOnSQLite {
		backup, err := filepath.Abs(filepath.Join(string(folder), "backup.db"))
		must(c.t, err)
		c.Run("backup", backup)
	} else {
		dump, err := exec.Command("pg_dump", "--inserts", "--no-owner", "--no-privileges", c.Database).Output()
		must(c.t, err)
		// Only psql reads the lines that start with a backslash.
		write(folder.dump(), regexp.MustCompile(`(?m)^\\(un)?restrict .*\n`).ReplaceAll(dump, nil))
	}
	must(c.t, os.CopyFS(folder.home(), os.DirFS(string(c.Home))))
}
