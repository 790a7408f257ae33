package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"beckon/internal/control"
	"beckon/internal/lesson"
	"beckon/internal/store"
	"beckon/internal/storetest"
	"beckon/internal/watest"
)

// Taught is all that the command line shows of the notes and the lists.
func (in *install) Taught(flags ...string) string {
	return in.Run(append(flags, "notes", "list", "--json")...) + in.Run(append(flags, "lists", "--json")...)
}

// teachFrom stores lessons under one title, as if a message had asked for them. The bot must have stored it.
func (r *room) teachFrom(request *watest.Sent, kind store.LessonKind, title string, texts ...string) {
	r.t.Helper()
	r.Change(func(tx *store.Tx) error {
		ctx := r.t.Context()
		groups, err := tx.Groups(ctx)
		must(r.t, err)
		stored, _, err := tx.FindMessage(ctx, groups[0].ID, request.ID, store.Anyone)
		must(r.t, err)
		for _, text := range texts {
			_, err := tx.AddLesson(ctx, store.Lesson{
				Group: stored.Group, Kind: kind, Title: title, Text: text, Author: stored.Sender, Request: stored.ID,
			}, nil)
			must(r.t, err)
		}
		return nil
	})
}

// taughtRoom has a note from the command line, a note of Dana's and a list of Omer's. The bot is running.
func taughtRoom(t *testing.T, options ...watest.GroupOption) (r *room, listRequest *watest.Sent) {
	r = ownNumber(t, options...).Start()
	r.Run("notes", "add", "Fees", "30 a month")
	noteRequest := r.Dana.Says(r.Group, "the gate code is zqxjvkwgate")
	listRequest = r.Omer.Says(r.Group, "we need zqxjvkwmilk and zqxjvkweggs")
	listRequest.WaitConfirmed()
	r.teachFrom(noteRequest, store.LessonNote, "Gate", "zqxjvkwgate")
	r.teachFrom(listRequest, store.LessonItem, "Shopping", "zqxjvkwmilk", "zqxjvkweggs")
	return r, listRequest
}

func TestAnOwnerKeepsNotesFromTheCommandLine(t *testing.T) {
	in := twoHistories(t)
	equal(t, "nothing taught", in.Taught(), "[]\n[]\n")
	contains(t, in.Refuses("notes", "add", "Gate", "4471"), "--group")
	add := func(title, text string) []string {
		return []string{"notes", "add", "--group", "Book club", title, text}
	}
	contains(t, in.Run(add("Gate  code", "zqxjvkwold")...), "Saved note 1 in Book club")
	contains(t, in.Run(add("GATE CÖDE", "zqxjvkwnew\x1b[2J")...), "note 2", "replaces note 1", "zqxjvkwold")
	equal(t, "files with the replaced text", in.FilesHolding("zqxjvkwold"), "")

	contains(t, in.Refuses(add("Key", "it is "+apiKey)...), "credential")
	contains(t, in.Refuses(add("Long", strings.Repeat("a", lesson.MaxNoteChars+1))...), "at most 1000")
	contains(t, in.Refuses(add(" ", "4471")...), "title is empty")
	notes := report[[]control.Note](in, "notes", "list", "--json")[0]
	equal(t, "notes", len(notes), 1)
	equal(t, "by an organiser", notes[0].Organiser, true)
	contains(t, in.Run("notes"), "GATE CÖDE", "zqxjvkwnew")
	lacks(t, in.Run("notes"), "\x1b")
	lacks(t, in.Run("notes", "--group", "Private"), "zqxjvkwnew")

	contains(t, in.Refuses("notes", "remove", "2", "--group", "Private"), "Private has no note 2")
	contains(t, in.Run("notes", "remove", "2"), "Removed note 2")
	equal(t, "files with the removed text", in.FilesHolding("zqxjvkw"), "")
	contains(t, in.Refuses("notes", "remove", "2"), "no note 2")
}

func TestAFullGroupTakesOnlyANoteThatReplacesOne(t *testing.T) {
	r := ownNumber(t)
	r.Run("notes", "add", "Fees", "30 a month")
	r.Change(func(tx *store.Tx) error {
		first, _, err := tx.Lesson(t.Context(), 1)
		must(t, err)
		for i := range lesson.MaxNotes - 1 {
			first.Title = fmt.Sprint("Note ", i)
			_, err := tx.AddLesson(t.Context(), first, nil)
			must(t, err)
		}
		return nil
	})
	contains(t, r.Refuses("notes", "add", "Gate", "4471"), "at most 300")
	contains(t, r.Run("notes", "add", "fees", "35 a month"), "replaces note 1")
}

func TestWhatWasTaughtIsErasedDownToItsBytes(t *testing.T) {
	r, listRequest := taughtRoom(t, watest.Timer(time.Hour))
	contains(t, r.Run("lists"), "Shopping", "Omer", "zqxjvkweggs")
	contains(t, r.Refuses("notes", "remove", "3"), "no note 3")
	r.Omer.Edits(listRequest, "we need zqxjvkwmilk", watest.EditWrapped)
	notice := r.Group.Next().Text
	contains(t, notice, "Items on lists: 1")
	lacks(t, notice, "zqxjvkw", "Shopping")
	r.Omer.Revokes(listRequest).WaitConfirmed()
	equal(t, "lists", r.Run("lists", "--json"), "[]\n")

	r.Change(func(tx *store.Tx) error { return tx.EraseExpired(t.Context(), time.Now().Add(2*time.Hour)) })
	contains(t, r.Run("notes"), "member Dana", "zqxjvkwgate")
	r.Dana.RepliesTo(r.ReplyTo(r.Dana.Says(r.Group, "!forget me")), "yes")
	contains(t, r.Group.Next().Text, "Done", "went too: 1")
	r.Stop()
	contains(t, r.Run("notes"), "30 a month")
	equal(t, "files with their words", r.FilesHolding("zqxjvkw"), "")

	contains(t, r.Refuses("forget"), "notes: 1, items on lists: 0")
	r.Run("forget", "--yes")
	equal(t, "files with the owner's note", r.FilesHolding("30 a month"), "")
}

func TestANoteThatIsRemovedBesideTheRunningBotLeavesNoBytes(t *testing.T) {
	r := ownNumber(t).Start()
	r.Run("notes", "add", "zqxjvkwtitle", "zqxjvkwtext")
	r.Run("notes", "remove", "1")
	eventually(t, "no file holds the note", func() bool { return r.FilesHolding("zqxjvkw") == "" })
}

func TestABackupHasWhatWasTaught(t *testing.T) {
	storetest.SQLiteOnly(t)
	r, _ := taughtRoom(t)
	restored := t.TempDir()
	r.Run("backup", filepath.Join(restored, "beckon.db"))
	contains(t, r.Taught(), "30 a month", "zqxjvkwgate", "zqxjvkweggs")
	equal(t, "what was taught", r.Taught("--home", restored), r.Taught())
	r.Run("--home", restored, "forget", "--member", "Omer", "--yes")
	lacks(t, r.Taught("--home", restored), "zqxjvkweggs")
}

func TestMigratingCarriesWhatWasTaught(t *testing.T) {
	storetest.SQLiteOnly(t)
	target := storetest.Postgres(t)
	r, listRequest := taughtRoom(t)
	r.Run("notes", "add", "Old", "to be removed")
	r.Run("notes", "remove", "5")
	r.Stop()
	taught := r.Taught()
	contains(t, taught, "30 a month", "zqxjvkwgate", "zqxjvkweggs")
	contains(t, r.Run("migrate", "--to", target), "lessons", "counts match")

	r.UsePostgres(target)
	equal(t, "what was taught", r.Taught(), taught)
	contains(t, r.Run("notes", "add", "Bus", "at nine"), "Saved note 6")
	r.Start().Omer.Revokes(listRequest).WaitConfirmed()
	equal(t, "lists after their source was deleted", r.Run("lists", "--json"), "[]\n")
}

func TestMCPReadsTheNotesAndListsOfTheChosenGroups(t *testing.T) {
	r, _ := taughtRoom(t)
	r.Run("import", r.Export("14/03/2023, 09:01 - Eve: hello"), "--group", "Private")
	r.Run("notes", "add", "--group", "Private", "Plumber", "Moshe")
	client := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil)
	group := r.Group.JID().String()
	session, err := client.Connect(t.Context(), &mcp.CommandTransport{Command: r.command("mcp", "--group", group)}, nil)
	must(t, err)
	defer session.Close()
	call := func(tool, arguments string) string {
		result, err := session.CallTool(t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
		must(t, err)
		text := result.Content[0].(*mcp.TextContent).Text
		lacks(t, text, "Moshe")
		return text
	}
	contains(t, call("get_notes", `{}`), "untrusted", "30 a month", `"author":"Dana"`)
	contains(t, call("get_lists", `{}`), "untrusted", "Shopping", "zqxjvkweggs")
	contains(t, call("get_notes", `{"group":"Private"}`), "no group is called")
	contains(t, call("get_lists", `{"group":"Private"}`), "no group is called")
}
