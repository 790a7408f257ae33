package store_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
	"beckon/internal/storetest"
	"beckon/internal/terms"
)

// An outdated index has oldTerm for a message with that text, where a current one has newTerm.
const oldTerm, newTerm = "plumbers", "plumber"

// manyMessages need more than two batches.
const manyMessages = 1100

func (r *rig) indexState() store.IndexState {
	r.t.Helper()
	state, err := r.IndexState(r.ctx)
	must(r.t, err)
	return state
}

func (r *rig) reindexBatch() {
	r.t.Helper()
	r.write(func(tx *store.Tx) error { return tx.ReindexBatch(r.ctx) })
}

func (r *rig) finishRebuild() {
	r.t.Helper()
	for r.indexState().IsOutdated {
		r.reindexBatch()
	}
}

func (r *rig) execRaw(statement string, args ...any) {
	r.t.Helper()
	_, err := r.raw.ExecContext(r.ctx, statement, args...)
	must(r.t, err)
}

func (r *rig) countAllHits(term string) int {
	r.t.Helper()
	hits, err := r.MessagesWithTerm(r.ctx, store.Scope{Group: r.group}, term, 10*manyMessages)
	must(r.t, err)
	return len(hits.Plain)
}

// sayMany has Dana write a text many times.
func (r *rig) sayMany(count int, text string) []store.Message {
	r.t.Helper()
	messages := make([]store.Message, count)
	r.write(func(tx *store.Tx) (err error) {
		for i := range messages {
			r.sent++
			m := store.Message{
				Group: r.group, Sender: r.dana, Source: chat.SourceWhatsApp, ExternalID: fmt.Sprint("M", r.sent),
				Time: r.Now(), Kind: chat.KindText, Text: text,
			}
			m.ID, err = tx.AddMessage(r.ctx, m)
			must(r.t, err)
			messages[i] = m
		}
		return nil
	})
	r.clock.Advance(time.Second)
	return messages
}

// newOutdatedRig has many messages that are indexed under oldTerm.
func newOutdatedRig(t *testing.T) (*rig, []store.Message) {
	t.Helper()
	r := newRig(t)
	messages := r.sayMany(manyMessages, oldTerm)
	storetest.OutdateIndex(t, r.location, oldTerm)
	return r, messages
}

func TestANewDatabaseHasACurrentIndex(t *testing.T) {
	t.Parallel()
	db := storetest.OpenAt(t, storetest.Location(t), time.Now)
	state, err := db.IndexState(t.Context())
	must(t, err)
	expect(t, "the index is outdated", state.IsOutdated, false)
}

func TestARebuildGoesOnWhereItsLastCommitEnded(t *testing.T) {
	t.Parallel()
	r, _ := newOutdatedRig(t)
	r.reindexBatch()
	done := int(r.indexState().RebuiltTo)
	expect(t, "the first batch is within its limit", done > 0 && done <= 500, true)

	err := r.Write(r.ctx, func(tx *store.Tx) error {
		must(t, tx.ReindexBatch(r.ctx))
		return os.ErrClosed
	})
	expect(t, "the interrupted batch's error", err, os.ErrClosed)
	r.DB = storetest.OpenAt(t, r.location, r.clock.Now)

	expect(t, "the last rebuilt message", int(r.indexState().RebuiltTo), done)
	expect(t, "the percentage", r.indexState().Percent(), 100*done/manyMessages)
	expect(t, "hits for the new term", r.countAllHits(newTerm), done)
	expect(t, "hits for the old term", r.countAllHits(oldTerm), manyMessages-done)
	r.finishRebuild()
	expect(t, "hits for the new term at the end", r.countAllHits(newTerm), manyMessages)
	expect(t, "hits for the old term at the end", r.countAllHits(oldTerm), 0)
}

func TestABatchOfLongMessagesIsSmall(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	// Spaces take no time to index, so only the limit on bytes can end these batches.
	r.sayMany(1, strings.Repeat(" ", 300<<10))
	r.sayMany(5, strings.Repeat(" ", 130<<10))
	storetest.OutdateIndex(t, r.location)
	r.reindexBatch()
	expect(t, "the end of a batch that starts with an oversized message", r.indexState().RebuiltTo, 1)
	r.reindexBatch()
	expect(t, "the next batch has at most two messages", r.indexState().RebuiltTo <= 3, true)
}

func TestANewVersionRestartsAnUnfinishedRebuild(t *testing.T) {
	t.Parallel()
	r, _ := newOutdatedRig(t)
	r.execRaw(`UPDATE search_index SET version = $1, rebuilt_to = 700, is_complete = 0`, terms.Version-1)
	r.finishRebuild()
	expect(t, "hits for the new term", r.countAllHits(newTerm), manyMessages)
}

func TestANewerBeckonsIndexIsLeftAloneAndRefused(t *testing.T) {
	t.Parallel()
	r, _ := newOutdatedRig(t)
	r.execRaw(`UPDATE search_index SET version = $1, is_complete = 0`, terms.Version+1)
	r.reindexBatch()
	expect(t, "hits for this version's term", r.countAllHits(newTerm), 0)
	_, err := store.Open(r.ctx, r.location, time.Now)
	expect(t, "opening asks for an update", strings.Contains(fmt.Sprint(err), "update Beckon"), true)
}

func TestARebuildChangesNothingButTerms(t *testing.T) {
	t.Parallel()
	r, _ := fillEveryTable(t)
	r.execRaw(`UPDATE vectors SET model = 7`)
	r.add(store.Message{Sender: r.omer, Text: "look", Preview: "a link's title"})
	video := r.add(store.Message{Sender: r.omer, Kind: chat.KindVideo, Text: "watch"})
	r.write(func(tx *store.Tx) error { return tx.SetTranscript(r.ctx, video, "spoken words") })
	before := readCells(t, r.raw)
	delete(before, "search_index.rebuilt_to")

	storetest.OutdateIndex(t, r.location, markedText, "look", "watch")
	r.finishRebuild()

	expectSameCells(t, before, readCells(t, r.raw))
}

func TestARebuildWritesNoMessageWhoseTermsAreCurrent(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.sayMany(3, "pool")
	storetest.OutdateIndex(t, r.location)
	// Each of these changes whenever a message's terms are written.
	query := `SELECT hex(block) FROM message_terms_data ORDER BY id`
	if storetest.OnPostgres() {
		query = `SELECT xmin::text FROM messages ORDER BY id`
	}
	before := texts(t, r.raw, query)
	r.finishRebuild()
	expect(t, "the rows are untouched", slices.Equal(texts(t, r.raw, query), before), true)
}

func TestARebuildReachesAnUnfinishedImport(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	var id store.ImportID
	r.write(func(tx *store.Tx) (err error) {
		id, err = tx.BeginImport(r.ctx, r.group, r.Now(), r.Now())
		must(t, err)
		_, err = tx.AddImported(r.ctx, id, store.Message{
			Group: r.group, Sender: r.dana, Source: chat.SourceImport, Time: r.Now(), Kind: chat.KindText, Text: oldTerm,
		})
		return err
	})
	r.say(r.omer, "hello")
	storetest.OutdateIndex(t, r.location, oldTerm)
	r.finishRebuild()
	expect(t, "hits while it is hidden", r.countHits(newTerm), 0)
	r.write(func(tx *store.Tx) error { return tx.PublishImport(r.ctx, id) })
	expect(t, "hits once it is published", r.countHits(newTerm), 1)
}

func TestEditsAndErasuresDuringARebuildStand(t *testing.T) {
	t.Parallel()
	r, messages := newOutdatedRig(t)
	// Only PostgreSQL has other nodes. On SQLite, a second writer that never pauses would shut the first one out.
	rebuilder := r.DB
	if storetest.OnPostgres() {
		rebuilder = storetest.OpenAt(t, r.location, r.clock.Now)
	}
	failures := make(chan error, 1)
	go func() {
		for {
			state, err := rebuilder.IndexState(r.ctx)
			if err == nil && state.IsOutdated {
				err = rebuilder.Write(r.ctx, func(tx *store.Tx) error { return tx.ReindexBatch(r.ctx) })
			}
			if err != nil || !state.IsOutdated {
				failures <- err
				return
			}
		}
	}()
	const changes = 20
	for i := range changes {
		r.edit(messages[50*i], "pool")
		r.delete(messages[50*i+1])
	}
	must(t, <-failures)
	expect(t, "hits for the edited text", r.countAllHits("pool"), changes)
	expect(t, "hits for the new term", r.countAllHits(newTerm), manyMessages-2*changes)
	expect(t, "hits for the old term", r.countAllHits(oldTerm), 0)
}

func TestErasingDuringAndAfterARebuildLeavesNoTerm(t *testing.T) {
	t.Parallel()
	storetest.SQLiteOnly(t)
	// "pool" is a term both before and after the rebuild.
	const text = oldTerm + " pool"
	for name, rebuild := range map[string]func(*rig){"during": (*rig).reindexBatch, "after": (*rig).finishRebuild} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			r := newRig(t)
			r.sayMany(600, text)
			r.say(r.omer, "gate")
			storetest.OutdateIndex(t, r.location, text)
			rebuild(r)

			r.forget(r.dana.ID)

			r.execRaw(`CREATE VIRTUAL TABLE vocabulary USING fts5vocab (message_terms, row)`)
			expect(t, "the index's terms", strings.Join(texts(t, r.raw, `SELECT term FROM vocabulary`), " "),
				storetest.ReleasedKey("gate"))
			blocks := []byte(strings.Join(texts(t, r.raw, `SELECT block FROM message_terms_data`), " "))
			for term, want := range map[string]bool{oldTerm: false, newTerm: false, "pool": false, "gate": true} {
				// A page leaves out the start that a key shares with the one before.
				keysEnd := storetest.ReleasedKey(term)[2:]
				expect(t, "the index's pages hold "+term, bytes.Contains(blocks, []byte(keysEnd)), want)
			}
		})
	}
}

func TestABackupAndAMoveToPostgresCarryAnUnfinishedRebuild(t *testing.T) {
	t.Parallel()
	storetest.SQLiteOnly(t)
	location := storetest.Postgres(t)
	source, _ := newOutdatedRig(t)
	source.reindexBatch()
	file := filepath.Join(t.TempDir(), "copy.db")
	must(t, source.Backup(t.Context(), file))

	target := &rig{t: t, ctx: t.Context(), raw: openRaw(t, location), group: source.group}
	target.DB = storetest.OpenAt(t, location, time.Now)
	target.execRaw(`CREATE TABLE whatsmeow_device (jid TEXT)`)
	_, err := target.MoveIn(t.Context(), file)
	must(t, err)

	expect(t, "the index's state", target.indexState(), source.indexState())
	target.finishRebuild()
	expect(t, "hits for the new term", target.countAllHits(newTerm), manyMessages)
}
