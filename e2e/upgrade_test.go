package e2e

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/control"
	"beckon/internal/storetest"
	"beckon/internal/watest"
)

func TestTheFirstReleasesDataOpensWhole(t *testing.T) {
	onEachRelease(t, func(c releasedCast, folder release) {
		c.expectWhole(folder)
	})
}

func TestTheFirstReleasesDataOpensWholeAfterAKillInEachMigration(t *testing.T) {
	onEachRelease(t, func(c releasedCast, folder release) {
		brake := newMigrationBrake(c.install)
		for version := c.schemaVersion() + 1; version <= c.newestSchemaVersion(); version++ {
			brake.stopAt(version)
			bot := c.Spawn("start")
			awaitBrake(bot, brake)
			bot.Kill()
			equal(c.t, "the version after a kill", c.schemaVersion(), version-1)
		}
		brake.remove()
		c.expectWhole(folder)
	})
}

// onEachRelease runs a scenario on a copy of what the first release wrote, on each engine.
func onEachRelease(t *testing.T, scenario func(releasedCast, release)) {
	t.Parallel()
	for _, folder := range []release{releaseOnSQLite, releaseOnPostgres} {
		t.Run(filepath.Base(string(folder)), func(t *testing.T) {
			if folder == releaseOnSQLite {
				storetest.SQLiteOnly(t)
			}
			in := newInstall(t)
			in.copyHome(folder.home())
			if folder == releaseOnPostgres {
				in.UsePostgres(storetest.Postgres(t))
				in.execSQL(readText(t, folder.dump()))
			}
			cast := newReleasedCast(in)
			var device watest.Device
			must(t, json.Unmarshal([]byte(readText(t, folder.device())), &device))
			in.WhatsApp.Adopt(device)
			scenario(cast, folder)
		})
	}
}

func readText(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

// copyHome makes the files private again, since git doesn't keep their modes.
func (in *install) copyHome(from string) {
	must(in.t, os.MkdirAll(string(in.Home), 0o700))
	files, err := fs.Glob(os.DirFS(from), "*")
	must(in.t, err)
	for _, name := range files {
		text := readText(in.t, filepath.Join(from, name))
		must(in.t, os.WriteFile(filepath.Join(string(in.Home), name), []byte(text), 0o600))
	}
}

// expectWhole checks that the commands print what the first release printed, and that the bot goes on from there.
func (c releasedCast) expectWhole(folder release) {
	for name, args := range releasedCommands() {
		// With a comma after each line but the last, JSON lines are a list.
		asList := func(lines string) json.RawMessage {
			return json.RawMessage("[" + strings.ReplaceAll(strings.TrimSpace(lines), "\n", ",") + "]")
		}
		expectJSONKept(c.t, name, asList(readText(c.t, folder.printed(name))), asList(c.Run(args...)))
	}
	equal(c.t, "the schema's version", c.schemaVersion(), c.newestSchemaVersion())
	c.expectSameStatus(folder)
	contains(c.t, c.Run("search", "--group", "Book club", "parrot"), "Blue Parrot")
	contains(c.t, c.Run("search", "--group", "Book club", "עוגה"), "העוגה")
	c.expectBotGoesOn()
}

// expectJSONKept checks that a value has all that it had before. An object may have gained fields.
func expectJSONKept(t testing.TB, path string, before, after json.RawMessage) {
	t.Helper()
	switch before[0] {
	case '{':
		var fieldsBefore, fieldsAfter map[string]json.RawMessage
		must(t, json.Unmarshal(before, &fieldsBefore))
		must(t, json.Unmarshal(after, &fieldsAfter))
		for name, value := range fieldsBefore {
			expectJSONKept(t, path+"."+name, value, fieldsAfter[name])
		}
	case '[':
		var itemsBefore, itemsAfter []json.RawMessage
		must(t, json.Unmarshal(before, &itemsBefore))
		must(t, json.Unmarshal(after, &itemsAfter))
		if len(itemsAfter) != len(itemsBefore) {
			t.Fatalf("%s was %s, and is %s", path, before, after)
		}
		for i, item := range itemsBefore {
			expectJSONKept(t, fmt.Sprintf("%s[%d]", path, i), item, itemsAfter[i])
		}
	default:
		equal(t, path, string(after), string(before))
	}
}

// expectSameStatus compares those parts of the status that don't change as time passes.
func (c releasedCast) expectSameStatus(folder release) {
	var before control.Status
	must(c.t, json.Unmarshal([]byte(readText(c.t, folder.printed("status"))), &before))
	lasting := func(status control.Status) string {
		text := fmt.Sprintln(status.Off, status.Link.Number, status.Model.Backend, status.Model.Name)
		for _, g := range status.Groups {
			text += fmt.Sprintln(g.Name, g.ID, g.Mode, g.Off, g.Muted, g.Messages, g.HourlyCap)
		}
		return text
	}
	equal(c.t, "the status", lasting(c.Status()), lasting(before))
}

func (c releasedCast) expectBotGoesOn() {
	// They would be overdue on a later day.
	for _, reminder := range c.Reminders() {
		c.Run("reminders", "cancel", strconv.FormatInt(reminder.ID, 10))
	}
	c.Start()
	c.Owner.Says(c.Group, "good morning")
	c.Omer.Says(c.Group, "the code is zqxjvkwdeleted", watest.WithID(releasedDeletedID))
	c.Gil.Says(c.Group, "zqxjvkwoptedout")
	c.Rafi.Says(c.Group, "@claude buy my book")
	c.Decides(chat.Muted)
	c.Dana.Says(c.Trip, "@claude when is the ferry?")
	c.Decides(chat.SwitchedOff)

	set(c.install, "bot.context_messages", 50)
	c.ReplyTo(c.Dana.Says(c.Group, "@claude what did we vote for?"))
	request := c.Model.Next()
	contains(c.t, request.System, "dry-witted librarian")
	contains(c.t, request.User, "At the Blue Parrot.", `{"option":"Monday","votes":1}`, `{"option":"sushi","votes":2}`)
	c.Stop()
	equal(c.t, "files with erased words", c.FilesHolding("zqxjvkw"), "")
}

// awaitBrake waits until a process is held inside a migration. No notice of that leaves the database, so it looks.
func awaitBrake(p *process, brake migrationBrake) {
	p.t.Helper()
	deadline := time.After(patience)
	for !brake.isHolding() {
		select {
		case <-p.exited:
			p.t.Fatal("beckon ended before it reached the migration")
		case <-deadline:
			p.t.Fatal("beckon never reached the migration")
		case <-time.After(5 * time.Millisecond):
		}
	}
}
