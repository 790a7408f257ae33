package store_test

import (
	"database/sql"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"testing"
	"time"

	"github.com/pressly/goose/v3"

	"beckon/internal/chat"
	"beckon/internal/phrase"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

// format describes one engine's migrations.
type format struct {
	dialect goose.Dialect
	files   fs.FS
	// released is the last migration of the first release.
	released int64
}

func formatUnderTest() format {
	if storetest.OnPostgres() {
		return format{dialect: goose.DialectPostgres, files: os.DirFS("postgres"), released: 1}
	}
	return format{dialect: goose.DialectSQLite3, files: os.DirFS("migrations"), released: 7}
}

func (f format) migrate(t *testing.T, db *sql.DB, version int64) {
	t.Helper()
	provider, err := goose.NewProvider(f.dialect, db, f.files, goose.WithDisableGlobalRegistry(true))
	must(t, err)
	_, err = provider.UpTo(t.Context(), version)
	must(t, err)
}

// releasedRows are written as the first release wrote them, so they must never change. They use only the tables
// of the first migration. Group 2 is no longer listed. All groups are off but group 1. The first message's terms
// are the key for "pool". Of its two questions, one had its answer sent and the other's still waits.
const releasedRows = `
	INSERT INTO groups (name, folded_name, address)
		VALUES ('Book club', 'book club', '1001@g.us'), ('Old flat', 'old flat', '1002@g.us');
	INSERT INTO members (lid, phone, name, renamed) VALUES ('11', '15550001', 'דנה', 0), (NULL, NULL, 'Omer', 1);
	INSERT INTO member_names (group_id, folded_name, member_id) VALUES (2, 'omer', 2);
	INSERT INTO messages (group_id, member_id, source, external_id, sent_at, kind, text, terms, digest, quoted_id,
			edited_at, expires_at)
		VALUES (1, 1, 'whatsapp', 'A', 1000, 'text', 'pool', '4d0xmk4w', 7, NULL, 1500, 9000),
			(1, 1, 'whatsapp', 'B', 2000, 'text', 'תזכיר לנו לקנות חלב', '', 7, 1, 0, 0),
			(1, NULL, 'whatsapp', 'SENT', 3000, 'text', 'Noted', '', 7, 2, 0, 0),
			(1, 1, 'whatsapp', 'C', 4000, 'text', 'and when?', '', 7, NULL, 0, 0),
			(2, 2, 'import', NULL, 5000, 'text', 'the rent is due', '', 7, NULL, 0, 0);
	INSERT INTO deletions (group_id, external_id, member_id) VALUES (1, 'DELETED', 1);
	INSERT INTO opt_outs (group_id, member_id, from_time, to_time) VALUES (1, 2, 1, 253370764800000);
	INSERT INTO switches (group_id, off_until) VALUES (0, 253370764800000), (1, 0);
	INSERT INTO rooms (address, name, size, lifetime) VALUES ('1002@g.us', 'Old flat', 3, 86400);
	INSERT INTO questions (group_id, member_id, message_id, decision_id, asked_at, accepted_at, state, awaited,
			awaited_for)
		VALUES (1, 1, 2, 0, 2000, 2000, 'answered', '', 0), (1, 1, 4, 0, 4000, 4000, 'answered', '', 0);
	INSERT INTO outbox (cause, kind, address, external_id, text, quoted_id, member_id, seconds, decision_id,
			created_at, expires_at, state, attempts)
		VALUES ('sent', 'answer', '1001@g.us', 'SENT', '', 2, 0, 0, 0, 3000, 9000, 'sent', 0),
			('waiting', 'answer', '1001@g.us', 'WAITING', 'At eight', 4, 0, 0, 0, 4000, 9000, 'waiting', 2),
			('reminder', 'reminder', '1001@g.us', 'DUE', 'לקנות חלב', 2, 1, 0, 0, 5000, 9000, 'waiting', 0)`

const releasedReminders = `
	INSERT INTO reminders (group_id, member_id, message_id, subject, hebrew, due_at, repeat)
		VALUES (1, 1, 2, 'לקנות חלב', 1, 8000, 'FREQ=WEEKLY'), (1, NULL, 0, 'bins', 0, 9000, '')`

func TestAnUpgradeFromEachVersionKeepsEveryRow(t *testing.T) {
	t.Parallel()
	f := formatUnderTest()
	migrations, err := fs.Glob(f.files, "*.sql")
	must(t, err)
	for version := int64(1); version <= int64(len(migrations)); version++ {
		t.Run(fmt.Sprint("from version ", version), func(t *testing.T) {
			t.Parallel()
			location := storetest.Location(t)
			raw := openRaw(t, location)
			f.migrate(t, raw, min(version, f.released))
			_, err := raw.ExecContext(t.Context(), releasedRows)
			must(t, err)
			hasReminders := version >= f.released
			if hasReminders {
				_, err := raw.ExecContext(t.Context(), releasedReminders)
				must(t, err)
			}
			before := readCells(t, raw)
			f.migrate(t, raw, version)

			r := &rig{t: t, ctx: t.Context(), clock: storetest.NewClock(), raw: raw, group: 1}
			r.DB = storetest.OpenAt(t, location, r.clock.Now)

			expectSameCells(t, before, readCells(t, raw))
			due, err := r.Unscrubbed(r.ctx)
			must(t, err)
			expect(t, "a scrub is due", due.Erasures > 0, !storetest.OnPostgres())
			r.expectReleasedHistory()
			r.expectReleasedIndexIsRebuilt()
			r.expectReleasedSwitches()
			r.expectReleasedOutbox()
			if hasReminders {
				r.expectReleasedReminders()
			}
			r.expectReleasedRowsCanBeErased()
		})
	}
}

func expectSameCells(t *testing.T, before, after map[string][]string) {
	t.Helper()
	for column, values := range before {
		// The column "language" took this one's place.
		if column == "reminders.hebrew" {
			continue
		}
		// An upgrade asks for a scrub.
		if column == "scrubbing.erasures" {
			continue
		}
		if !slices.Equal(values, after[column]) {
			t.Errorf("%s held %q, and now holds %q", column, values, after[column])
		}
	}
}

func (r *rig) expectReleasedHistory() {
	got, _, err := r.Message(r.ctx, 1)
	must(r.t, err)
	dana := store.Member{ID: 1, Person: chat.Person{LID: "11", Phone: "15550001", Name: "דנה"}}
	expect(r.t, "the first message", got, store.Message{
		ID: 1, Group: 1, Sender: dana, Source: chat.SourceWhatsApp, ExternalID: "A", Kind: chat.KindText, Text: "pool",
		Time: time.UnixMilli(1000), Edited: time.UnixMilli(1500), Expires: time.UnixMilli(9000),
	})
	expect(r.t, "search hits", r.countHits("pool"), 1)
	count, err := r.CountMessages(r.ctx, 1)
	must(r.t, err)
	expect(r.t, "members' messages", count, 3)
	expect(r.t, "a deleted message's ID", r.add(store.Message{Sender: dana, ExternalID: "DELETED"}).ID, 0)
	expect(r.t, "a new message's ID is new", r.say(dana, "hello").ID > 5, true)

	// Without this record, the janitor would take the unlisted group for one that was never listed.
	retention, wasListed, err := r.LastRetention(r.ctx, 2)
	must(r.t, err)
	expect(r.t, "the unlisted group was listed", wasListed, true)
	expect(r.t, "the unlisted group's retention", retention, 0)
}

func (r *rig) expectReleasedIndexIsRebuilt() {
	r.finishRebuild()
	hits, err := r.MessagesWithTerm(r.ctx, store.Scope{Group: 2}, "rent", 10)
	must(r.t, err)
	expect(r.t, "hits for a message that lacked its terms", len(hits.Plain), 1)
}

func (r *rig) expectReleasedSwitches() {
	for group, want := range map[chat.GroupID]bool{1: false, 2: true} {
		isOff, err := r.IsOff(r.ctx, group)
		must(r.t, err)
		expect(r.t, fmt.Sprintf("group %d is off", group), isOff, want)
	}
}

func (r *rig) expectReleasedOutbox() {
	post := r.nextPost()
	expect(r.t, "the waiting post's message ID", post.ExternalID, "WAITING")
	expect(r.t, "the waiting post's text", post.Text, "At eight")
	answers, err := r.CountAnswers(r.ctx, 1)
	must(r.t, err)
	expect(r.t, "sent answers", answers, 1)

	r.markSent(post)
	answers, err = r.CountAnswers(r.ctx, 1)
	must(r.t, err)
	expect(r.t, "sent answers after the waiting one", answers, 2)
	expect(r.t, "the next post", r.nextPost().Text, "לקנות חלב")
}

func (r *rig) expectReleasedReminders() {
	got, err := r.Reminders(r.ctx, 1)
	must(r.t, err)
	want := []store.Reminder{
		{
			ID: 1, Group: 1, Member: store.Member{ID: 1, Person: chat.Person{Name: "דנה"}}, Message: 2,
			Subject: "לקנות חלב", Lang: phrase.LangHebrew, Due: time.UnixMilli(8000), Repeat: "FREQ=WEEKLY",
		},
		{ID: 2, Group: 1, Subject: "bins", Lang: phrase.LangEnglish, Due: time.UnixMilli(9000)},
	}
	if !slices.Equal(got, want) {
		r.t.Errorf("the reminders are %+v, want %+v", got, want)
	}
}

func (r *rig) expectReleasedRowsCanBeErased() {
	expect(r.t, "records of reminders' posts", r.count("reminder_posts"), 1)
	r.forget(1)
	expect(r.t, "the posts after forgetting", r.drain(), "")
	expect(r.t, "search hits after forgetting", r.countHits("pool"), 0)
	count, err := r.CountMessages(r.ctx, 1)
	must(r.t, err)
	expect(r.t, "members' messages after forgetting", count, 0)
}
