package store_test

import (
	"database/sql"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/phrase"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

// The tests in this file give one member and one message IDs that nothing else has, put them into every table
// that can name them, merge or erase, and then look for them in every column of the live schema. A new table fails
// these tests until fillEveryTable fills it, or tablesThatNameNoOne lists it.

const (
	markedMember  chat.MemberID  = 7_000_001
	markedMessage chat.MessageID = 8_000_001
	markedText                   = "the key is under the flowerpot"
)

// tablesThatNameNoOne have no column for the ID of a member or of a message.
func tablesThatNameNoOne() []string {
	return []string{
		"activity", "activity_totals", "digest_runs", "feed", "groups", "last_notifications", "link", "model_calls",
		"pending_history", "retractions", "room_admins", "rooms", "scrubbing", "self_chosen_names",
		"timer_spans", "tones", "transfers", "warnings",
		// It holds only the number of a lesson or a reminder, and when that was made.
		"endings",
		// It holds an album's size, and nothing of its sender.
		"albums",
		// A use names only its decision. The tests still look for the marked text in its arguments.
		"tool_uses",
		// It names only a lesson and a post.
		"lesson_posts",
		// It names only two groups and a post.
		"announcement_posts",
		// A gap names its messages in other tables.
		"gaps", "gap_posts",
		// They go with their post and with their question.
		"proposals", "handovers",
		// Its after_id is a bound, which holds whether or not a message has that ID.
		"imports",
		// So is its rebuilt_to.
		"search_index",
		// They go with their lesson.
		"uploads", "passages", "passage_terms",
	}
}

// referenceColumn matches the usual names of columns that hold the ID of a member or of a message.
var referenceColumn = regexp.MustCompile(`(member|message|quoted|sender|author)_id$`)

// keptAfterItsMessage gives the reason for each column that may still name an erased message.
func keptAfterItsMessage() map[string]string {
	return map[string]string{
		"messages.quoted_id":    "a reply outlives the message that it quotes, and IDs are never used again",
		"deletions.erased_id":   "a delete may come after the message has expired, and must find what was made from it",
		"decisions.message_id":  "the owner can still ask why, and the row holds no text",
		"questions.message_id":  "a question keeps its place under the caps",
		"questions.awaited_for": "it is part of that question's row",
		"outbox.quoted_id":      "an ended row keeps its cause from being posted again, and holds no text",
	}
}

// keptAfterForgetting gives the reason for each column that may still name a forgotten member.
func keptAfterForgetting() map[string]string {
	return map[string]string{
		"messages.awaited_author_id": "it keeps another member's message from being taken for the quoted one",
		"members.id":                 "the member may go on writing, here and in other groups",
		"member_names.member_id":     "a later import must know whose messages to keep out",
		"forgettings.member_id":      "it keeps the old messages from being stored again",
		"deletions.member_id":        "it keeps a second delivery from being stored",
		"erased_digests.member_id":   "it keeps an import from bringing a message back",
		"opt_outs.member_id":         "being forgotten doesn't end an opt-out",
		"room_members.member_id":     "being forgotten doesn't take a member out of the group",
		"mutes.member_id":            "being forgotten doesn't end a mute",
		"switches.admin_member_id":   "the owner can still see who switched the bot off",
		"decisions.member_id":        "the owner can still ask why, and the row holds no text",
		"questions.member_id":        "being forgotten doesn't give back a place under the caps",
		"outbox.member_id":           "an ended row keeps its cause from being posted again, and holds no text",
		"requests.member_id":         "it holds only a topic and a language, and lasts for ten minutes",
	}
}

func listTables(t *testing.T, db *sql.DB) []string {
	t.Helper()
	// The search index holds only hashes, and other tests check it by searching.
	query := `SELECT name FROM sqlite_schema
		WHERE type = 'table' AND name NOT LIKE 'sqlite_%' AND name NOT LIKE 'message_terms%'`
	if storetest.OnPostgres() {
		query = `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`
	}
	return slices.DeleteFunc(texts(t, db, query), func(table string) bool { return table == "goose_db_version" })
}

// readCells returns the sorted values of every column that has any, by "table.column".
func readCells(t *testing.T, db *sql.DB) map[string][]string {
	t.Helper()
	cells := map[string][]string{}
	for _, table := range listTables(t, db) {
		readTable(t, db, table, cells)
	}
	return cells
}

func readTable(t *testing.T, db *sql.DB, table string, cells map[string][]string) {
	t.Helper()
	// The comment makes each query new, since PostgreSQL refuses a cached one whose table has gained a column.
	rows, err := db.QueryContext(t.Context(), fmt.Sprintf(`SELECT * FROM %s -- %p`, table, cells))
	must(t, err)
	defer rows.Close()
	columns, err := rows.Columns()
	must(t, err)
	values := make([]sql.NullString, len(columns))
	pointers := make([]any, len(columns))
	for i := range values {
		pointers[i] = &values[i]
	}
	for rows.Next() {
		must(t, rows.Scan(pointers...))
		for i, column := range columns {
			name := table + "." + column
			cells[name] = append(cells[name], values[i].String)
		}
	}
	must(t, rows.Err())
	for _, column := range columns {
		slices.Sort(cells[table+"."+column])
	}
}

// columnsWith returns the columns in which some row holds an ID or a text.
func (r *rig) columnsWith(wanted any) []string {
	r.t.Helper()
	holdsIt := func(value string) bool { return value == fmt.Sprint(wanted) }
	if text, isText := wanted.(string); isText {
		holdsIt = func(value string) bool { return strings.Contains(value, text) }
	}
	var columns []string
	for column, values := range readCells(r.t, r.raw) {
		if slices.ContainsFunc(values, holdsIt) {
			columns = append(columns, column)
		}
	}
	slices.Sort(columns)
	return columns
}

// expectOnlyKept checks that exactly the columns with a reason still hold something.
func (r *rig) expectOnlyKept(wanted any, reasons map[string]string) {
	r.t.Helper()
	left := r.columnsWith(wanted)
	for _, column := range left {
		if reasons[column] == "" {
			r.t.Errorf("%s still holds %v; remove it there, or list why it is kept", column, wanted)
		}
	}
	for column, reason := range reasons {
		if !slices.Contains(left, column) {
			r.t.Errorf("%s no longer holds %v, which it should since %s", column, wanted, reason)
		}
	}
}

// setNextID chooses the ID that a table gives out next. The table must have had a row.
func (r *rig) setNextID(table string, id int64) {
	r.t.Helper()
	statement := `UPDATE sqlite_sequence SET seq = $2 WHERE name = $1`
	if storetest.OnPostgres() {
		statement = `SELECT setval(pg_get_serial_sequence($1, 'id'), $2)`
	}
	_, err := r.raw.ExecContext(r.ctx, statement, table, id-1)
	must(r.t, err)
}

// fillEveryTable makes Dana the marked member, and returns her marked message.
func fillEveryTable(t *testing.T) (*rig, store.Message) {
	t.Helper()
	r := newEmptyRig(t)
	r.omer = r.member(chat.Person{LID: "22", Name: "Omer"})
	poll := r.addPoll(r.omer)
	r.setNextID("members", int64(markedMember))
	r.write(func(tx *store.Tx) (err error) {
		r.dana, err = tx.EnsureNamedMember(r.ctx, r.group, "Dana")
		return err
	})

	longAgo := r.Now().Add(-24 * time.Hour)
	r.write(func(tx *store.Tx) error { return tx.ForgetUntil(r.ctx, r.group, r.dana.ID, longAgo, r.Now()) })
	r.sweep()
	r.delete(r.add(store.Message{Sender: r.dana, Kind: chat.KindImage}))
	r.vote(r.dana, poll, "park")

	r.setNextID("messages", int64(markedMessage))
	m := r.ask(store.Message{Sender: r.dana, Text: markedText})
	reply := r.add(store.Message{Sender: r.omer, Text: "thanks", Quoted: m.ID})
	must(t, r.addSummary(store.Summary{Group: r.group, Kind: store.SummaryDigest, Range: m.Range(), Text: m.Text}))
	r.send(store.Post{Cause: "sent", Text: m.Text, Quoted: m.ID, Repeats: []store.Message{m}})
	reminder := r.addReminder(m)
	r.addReminderFrom(store.Reminder{Member: r.omer, Message: reply.ID, For: r.dana, Subject: m.Text}, m)
	r.queuePollFrom(r.say(r.dana, "make a poll of that"), reply)
	r.queuePollFrom(reply, m)
	// Dana has yet to be told of a reminder that went with its source.
	gone := r.say(r.omer, "the shop opens at nine")
	r.addReminderFrom(store.Reminder{Member: r.dana, Subject: gone.Text}, gone)
	r.delete(gone)
	tagged := store.Post{Cause: "tagging", Text: "@Dana has it"}
	r.queue(tagged)
	_, err := r.raw.ExecContext(r.ctx, `INSERT INTO post_tags (post_id, start_byte, end_byte, group_id, member_id)
		SELECT external_id, 0, 5, $2, $3 FROM outbox WHERE cause = $1`, tagged.Cause, r.group, r.dana.ID)
	must(t, err)
	r.queue(store.Post{Cause: "due", Kind: store.PostReminder, Text: m.Text, Quoted: m.ID, Member: r.dana.ID})

	r.write(func(tx *store.Tx) error {
		ctx, now := r.ctx, r.Now()
		must(t, tx.AddReminderPost(ctx, reminder, "due"))
		note, err := tx.AddLesson(ctx, store.Lesson{
			Group: r.group, Kind: store.LessonNote, Title: "key", Text: m.Text, Author: r.dana, Request: m.ID,
		}, nil)
		must(t, err)
		must(t, tx.AddLessonPost(ctx, []store.Lesson{note}, "due"))
		gap, err := tx.AddGap(ctx, r.group)
		must(t, err)
		must(t, tx.AddGapQuestion(ctx, gap, store.GapQuestion{Message: m.ID, Wording: m.Text}, nil))
		for _, id := range []string{m.ExternalID, "NEVER-ARRIVED"} {
			target := store.Target{Group: r.group, ExternalID: id, Author: r.dana.ID}
			must(t, tx.SetPin(ctx, target, now, now.Add(time.Hour)))
			must(t, tx.AddKeeping(ctx, target, store.Keeping{Time: now}))
		}
		// An opt-out that came after the reaction, or still held at a merge, would erase the digest.
		must(t, tx.OptOut(ctx, r.group, r.dana.ID, now.Add(time.Hour)))
		must(t, tx.OptIn(ctx, r.group, r.dana.ID, now.Add(2*time.Hour)))
		must(t, tx.SetResponse(ctx, store.NewResponse{
			Group: r.group, Target: m.ExternalID, Member: r.dana.ID, Kind: store.Reaction, Text: m.Text, Time: now,
		}))
		must(t, tx.AwaitQuote(ctx, poll.ID, "NEVER-ARRIVED", r.dana.ID))
		must(t, tx.MarkCommand(ctx, m.ID))
		decisions, err := tx.DecisionsOn(ctx, m)
		must(t, err)
		must(t, tx.AddToolUses(ctx, decisions[0].ID, m, []store.ToolUse{{Name: "search", Arguments: m.Text}}, nil))
		must(t, tx.AddAttachment(ctx, m.ID, []byte(m.Text), false))
		must(t, tx.AddToAlbum(ctx, m, "ALBUM", 0))
		must(t, tx.AddComment(ctx, m.ID, chat.Ref{ID: "ANNOUNCEMENT"}))
		must(t, tx.AddNotification(ctx, store.Notification{Sender: r.dana.ID, Received: now}, m.ID-1))
		must(t, tx.AwaitReply(ctx, r.group, r.dana.ID, store.TopicTime, phrase.LangEnglish, "sent", now))
		must(t, tx.SetAdminSwitch(ctx, r.group, store.AdminSwitch{Admin: r.dana.ID}))
		must(t, tx.SetMute(ctx, r.group, r.dana.ID, store.Forever()))
		awaited := store.Question{Group: r.group, Message: reply.ID, Awaited: store.TopicTime, AwaitedFor: m.ID}
		must(t, tx.AddQuestion(ctx, awaited, r.omer.ID, store.QuestionOpen, now))
		_, err = tx.QueueVectors(ctx, 100)
		return err
	})
	// Only an account can be in a room, and Dana is to stay a bare name.
	_, err = r.raw.ExecContext(r.ctx, `INSERT INTO room_members (address, member_id, name) VALUES ($1, $2, '')`,
		string(clubAddress), int64(markedMember))
	must(t, err)
	return r, m
}

func TestEveryTableThatCanNameSomeoneIsFilled(t *testing.T) {
	t.Parallel()
	r, _ := fillEveryTable(t)
	marked := slices.Concat(r.columnsWith(markedMember), r.columnsWith(markedMessage))
	for _, table := range listTables(t, r.raw) {
		isInTable := func(column string) bool { return strings.HasPrefix(column, table+".") }
		isFilled := slices.ContainsFunc(marked, isInTable)
		if isFilled == slices.Contains(tablesThatNameNoOne(), table) {
			t.Errorf("table %s must be either filled by fillEveryTable or listed in tablesThatNameNoOne", table)
		}
		for _, column := range r.referenceColumns(table) {
			if !slices.Contains(marked, table+"."+column) {
				t.Errorf("fillEveryTable must put the marked member or message into %s.%s", table, column)
			}
		}
	}
}

// referenceColumns returns a table's columns that name a member or a message, by their name or their foreign key.
func (r *rig) referenceColumns(table string) []string {
	r.t.Helper()
	all := `SELECT name FROM pragma_table_info('%s')`
	withKey := `SELECT "from" FROM pragma_foreign_key_list('%s') WHERE "table" IN ('members', 'messages')`
	if storetest.OnPostgres() {
		all = `SELECT attname FROM pg_attribute WHERE attrelid = '%s'::regclass`
		withKey = `SELECT attname FROM pg_constraint JOIN pg_attribute ON attrelid = conrelid AND attnum = ANY (conkey)
			WHERE conrelid = '%s'::regclass AND confrelid IN ('members'::regclass, 'messages'::regclass)`
	}
	columns := texts(r.t, r.raw, fmt.Sprintf(withKey, table))
	for _, column := range texts(r.t, r.raw, fmt.Sprintf(all, table)) {
		if referenceColumn.MatchString(column) {
			columns = append(columns, column)
		}
	}
	return columns
}

func TestDeletingAMessageMissesNoTable(t *testing.T) {
	t.Parallel()
	r, m := fillEveryTable(t)
	r.delete(m)
	r.expectOnlyKept(markedMessage, keptAfterItsMessage())
	r.expectOnlyKept(markedText, nil)
}

func TestForgettingAMemberMissesNoTable(t *testing.T) {
	t.Parallel()
	r, _ := fillEveryTable(t)
	r.forget(markedMember)
	r.expectOnlyKept(markedMember, keptAfterForgetting())
	r.expectOnlyKept(markedMessage, keptAfterItsMessage())
	r.expectOnlyKept(markedText, nil)
}

func TestMergingMembersMissesNoTable(t *testing.T) {
	t.Parallel()
	r, _ := fillEveryTable(t)
	account := r.member(chat.Person{LID: "11"})
	moved := map[string]string{}
	for _, column := range r.columnsWith(markedMember) {
		moved[column] = "it named the member who was merged"
	}
	// An awaited reply is dropped. It lasts only ten minutes, and the member can ask again.
	delete(moved, "requests.member_id")

	r.merge(r.dana, account)
	r.expectOnlyKept(markedMember, nil)
	r.expectOnlyKept(account.ID, moved)
}

// One message can be stored under both members, if it was delivered twice before they were known to be one.
func TestMergingTwoCopiesOfAMessageMissesNoTable(t *testing.T) {
	t.Parallel()
	r, m := fillEveryTable(t)
	account := r.member(chat.Person{LID: "11"})
	kept := r.add(store.Message{Sender: account, ExternalID: m.ExternalID, Time: m.Time, Text: m.Text})

	r.merge(r.dana, account)
	r.expectOnlyKept(markedMessage, map[string]string{
		"summaries.first_id": "a range is given by its ends, and this one now reaches to the copy that is kept",
	})

	r.delete(kept)
	r.expectOnlyKept(kept.ID, keptAfterItsMessage())
	r.expectOnlyKept(markedText, nil)
}
