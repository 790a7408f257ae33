package restore

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gofrs/flock"

	"beckon/internal/config"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

func TestAnArchiveTakesThePlaceOfEverything(t *testing.T) {
	t.Parallel()
	r := newRig(t)

	plan := r.restore(r.archive)

	r.expectNewState()
	expect(t, "present", plan.Present, PresentSame)
	expect(t, "loss", plan.Loss, store.Loss{Messages: 1})
	expect(t, "keys", plan.Keys, KeysRestored)
	expect(t, "stray", plan.Strays[0], Stray{Path: "restored-persona-3", BelongsAt: r.outsidePersona()})
	expect(t, "written outside the folder", exists(r.outsidePersona()), false)
	r.restore(r.archive)
	r.expectNewState()
}

func TestARestoreRemovesWhatAKilledBackupLeft(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	left := filepath.Join(string(r.home), ".beckon-backup-123")
	must(t, os.Mkdir(left, 0o700))
	r.write(filepath.Join(left, "beckon.db"), erasedText)

	r.restore(r.archive)

	r.expectNewState()
}

func TestAPlainBackupReplacesOnlyTheHistoryWhateverTheSettings(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.write(r.home.Settings(), "timezone = “broken”")

	expect(t, "keys", r.restore(r.plain).Keys, KeysNone)

	expect(t, "files with erased text", r.filesHolding(erasedText), "")
	expect(t, "messages", r.messages(), "stays")
	expect(t, "settings", r.read(r.home.Settings()), "timezone = “broken”")
}

func TestPresentKeysStayAndLoseTheirSentMessages(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.pair(r.home.WhatsApp(), "present-device")

	plan := r.restore(r.archive)

	expect(t, "keys", plan.Keys, KeysKept)
	expect(t, "the archive's keys are said to be left out", plan.LeavesOutKeys, true)
	expect(t, "files with the present keys", r.filesHolding("present-device"), "whatsapp.db")
	expect(t, "files with the backup's keys", r.filesHolding("backup-device"), "")
	expect(t, "files with a sent message", r.filesHolding("present-device-sent"), "")
}

func TestThePlanSaysWhenErasedTextMayComeBack(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		change func(*rig)
		want   Present
	}{
		"no folder":  {func(r *rig) { r.home = config.Home(filepath.Join(r.t.TempDir(), "new")) }, PresentAbsent},
		"rubbish":    {func(r *rig) { r.write(r.home.Database(), strings.Repeat("rubbish ", 999)) }, PresentUnreadable},
		"no members": {func(r *rig) { r.zeroFirstPage("members") }, PresentUnreadable},
		"older": {func(r *rig) {
			storetest.CopyTemplate(r.t, r.home.Database())
			r.useHistory(func(db *store.DB) { r.say(db, "A", "stays") })
		}, PresentEarlier},
		"begun anew": {func(r *rig) {
			must(r.t, os.Remove(r.home.Database()))
			r.useHistory(func(*store.DB) {})
			r.execute(r.home.Database(), `UPDATE goose_db_version SET tstamp = datetime('now', '+1 day')`)
		}, PresentOther},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			c.change(r)

			expect(t, "present", r.restore(r.archive).Present, c.want)

			expect(t, "messages", r.messages(), "stays|"+erasedText)
		})
	}
}

func TestABadFileChangesNothing(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	plain := r.read(r.plain)
	archive := r.read(r.archive)
	altered := func(content, statement string) string {
		path := filepath.Join(t.TempDir(), "altered.db")
		r.write(path, content)
		r.execute(path, statement)
		return r.read(path)
	}
	const pageSize = 4096
	for name, c := range map[string]struct{ content, want string }{
		"empty":             {"", "not a file from"},
		"text":              {"a letter to the club's members", "not a file from"},
		"cut archive":       {archive[:len(archive)-5], "cut short"},
		"cut history":       {plain[:len(plain)/2], "cut short"},
		"last byte missing": {plain[:len(plain)-1], "cut short|damaged"},
		"zeroed page":       {plain[:2*pageSize] + string(make([]byte, pageSize)) + plain[3*pageSize:], "damaged"},
		"foreign database":  {altered("", `CREATE TABLE messages (text)`), "not a history"},
		"newer history": {
			altered(plain, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (9999, 1)`), "newer Beckon",
		},
	} {
		file := filepath.Join(t.TempDir(), "bad")
		r.write(file, c.content)
		before := r.read(r.home.Database())

		_, err := r.prepare(file)

		if !regexp.MustCompile(c.want).MatchString(fmt.Sprint(err)) {
			t.Fatalf("%s: got %v, want %q", name, err, c.want)
		}
		expect(t, name+" left the history's bytes", r.read(r.home.Database()) == before, true)
		r.expectOldState()
	}
}

func TestWhatWouldGoWrongLaterIsRefused(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	expectRefusal := func(file, want string) {
		t.Helper()
		if _, err := r.prepare(file); !strings.Contains(fmt.Sprint(err), want) {
			t.Fatalf("got %v, want %q", err, want)
		}
	}
	expectRefusal(r.home.Database(), "inside the data folder")

	r.write(r.plain+"-wal", "a log")
	expectRefusal(r.plain, "part of it is in")

	obstacle := filepath.Join(string(r.home), "personas", "club.md")
	must(t, os.MkdirAll(obstacle, 0o700))
	expectRefusal(r.archive, "in the way")
	must(t, os.Remove(obstacle))

	r.write(r.home.WhatsApp(), strings.Repeat("rubbish ", 999))
	expectRefusal(r.archive, "move it out of the data folder")
	r.expectOldState()

	r.write(r.home.Settings(), `database = "postgres://127.0.0.1/beckon"`)
	expectRefusal(r.archive, "beckon migrate")
}

func TestARestoreSharesTheFolderWithNoOne(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	expectRefusal := func(want error) {
		t.Helper()
		if _, err := r.prepare(r.archive); !errors.Is(err, want) {
			t.Fatalf("got %v, want %v", err, want)
		}
	}
	bot := flock.New(r.home.Lock())
	must(t, bot.Lock())
	expectRefusal(ErrRunning)
	must(t, bot.Close())

	leave, err := Enter(t.Context(), r.home)
	must(t, err)
	expectRefusal(ErrInUse)
	leave()

	r.useHistory(func(*store.DB) { expectRefusal(ErrInUse) })

	prepared, err := r.prepare(r.archive)
	must(t, err)
	_, err = Enter(t.Context(), r.home)
	expect(t, "a command during a restore", err, ErrUnderWay)
	must(t, prepared.Close())
	r.expectOldState()
}

// kill gives up the locks and cleans up nothing, as the end of a process does.
func (r *rig) kill(prepared *Restore) {
	for _, lock := range prepared.locks {
		must(r.t, lock.Close())
	}
}

// runCommands starts several at the same moment.
func (r *rig) runCommands() {
	var commands sync.WaitGroup
	for range 3 {
		commands.Go(func() {
			leave, err := Enter(r.t.Context(), r.home)
			if err != nil {
				r.t.Error(err)
				return
			}
			leave()
		})
	}
	commands.Wait()
}

// leaveLog gives the history a log with a message in it, as a killed bot does.
func (r *rig) leaveLog() {
	db, err := store.Open(r.t.Context(), r.home.Database(), time.Now)
	must(r.t, err)
	r.say(db, "D", "newer still")
	files := map[string]string{}
	for _, suffix := range []string{"", "-wal", "-shm"} {
		files[r.home.Database()+suffix] = r.read(r.home.Database() + suffix)
	}
	must(r.t, db.Close())
	for path, content := range files {
		r.write(path, content)
	}
}

func TestAKillBeforeTheCommitLeavesTheOldState(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	unpacked := &Restore{home: r.home}
	must(t, unpacked.unpack(t.Context(), r.archive, nil))
	expect(t, "a staged copy has erased text", r.filesHolding(erasedText) != "", true)
	r.runCommands()
	r.expectOldState()

	prepared, err := r.prepare(r.archive)
	must(t, err)
	expect(t, "files with erased text while the owner is asked", r.filesHolding(erasedText), "")
	r.kill(prepared)
	r.runCommands()
	r.expectOldState()
}

func TestAKillAtAnyStepAfterTheCommitLeavesTheNewState(t *testing.T) {
	t.Parallel()
	for done := 0; ; done++ {
		r := newRig(t)
		prepared, err := r.prepare(r.archive)
		must(t, err)
		r.leaveLog()
		must(t, markCommitted(r.home))
		steps, err := remainingSteps(r.home)
		must(t, err)
		for _, step := range steps[:done] {
			must(t, step())
		}
		r.kill(prepared)

		r.runCommands()

		r.expectNewState()
		if t.Failed() {
			t.Fatalf("the kill came after %d steps", done)
		}
		if done == len(steps) {
			return
		}
	}
}

func TestALinkedHistoryIsReplacedWhereItIs(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	elsewhere := filepath.Join(storetest.QuickDir(t), "history.db")
	must(t, os.Rename(r.home.Database(), elsewhere))
	must(t, os.Symlink(elsewhere, r.home.Database()))

	r.restore(r.archive)

	r.expectNewState()
	expect(t, "the old history is there", strings.Contains(r.read(elsewhere), "newer"), false)
}

func TestAMoveByCopyingLeavesOneFile(t *testing.T) {
	t.Parallel()
	r := &rig{t: t, home: config.Home(t.TempDir())}
	r.write(r.home.Settings(), "moved")
	r.write(r.home.Persona(), "replaced")

	must(t, moveByCopying(r.home.Settings(), r.home.Persona()))

	expect(t, "files", r.filesHolding("moved"), "persona.md")
}

func TestALinkLeadsNoPersonaOutOfTheDataFolder(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	elsewhere := storetest.QuickDir(t)
	own := filepath.Join(elsewhere, "own.md")
	must(t, os.Rename(r.home.Persona(), own))
	must(t, os.Symlink(own, r.home.Persona()))
	must(t, os.Symlink(elsewhere, filepath.Join(string(r.home), "personas")))

	plan := r.restore(r.archive)

	expect(t, "the linked persona", r.read(own), "present")
	expect(t, "written through the linked folder", exists(filepath.Join(elsewhere, "club.md")), false)
	expect(t, "replaced files", strings.Join(plan.Files, " "), "beckon.toml")
	expect(t, "stray", plan.Strays[0].Path, "restored-persona-2")
}

func TestWhatADamagedHistoryCanStillTellIsApplied(t *testing.T) {
	t.Parallel()
	for _, table := range []string{"messages", "endings", "erased_digests"} {
		r := newRig(t)
		r.zeroFirstPage(table)

		plan := r.restore(r.plain)

		expect(t, "present, with damage to "+table, plan.Present, PresentDamaged)
		expect(t, "messages, with damage to "+table, r.messages(), "stays")
	}
}

func TestALinkThatLeadsNowhereStopsARestore(t *testing.T) {
	t.Parallel()
	for _, name := range []string{"personas", "beckon.db"} {
		r := newRig(t)
		link := filepath.Join(string(r.home), name)
		must(t, os.RemoveAll(link))
		must(t, os.Symlink(filepath.Join(t.TempDir(), "unmounted", name), link))

		_, err := r.prepare(r.archive)

		if !strings.Contains(fmt.Sprint(err), "leads nowhere") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestNoPieceOfAnErasedRowStaysInTheRestoredFile(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	// This leaves a row's bytes in an unused part of a page, as SQLite may when it moves rows.
	r.execute(r.plain, `
		PRAGMA secure_delete = 0;
		INSERT INTO groups (name, folded_name) VALUES ('`+strings.Repeat(erasedText, 50)+`', 'gone');
		DELETE FROM groups WHERE folded_name = 'gone'`)

	r.restore(r.plain)

	expect(t, "files with erased text", r.filesHolding(erasedText), "")
}
