package store_test

import (
	"context"
	"database/sql"
	"fmt"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

const clubAddress chat.Address = "1001@g.us"

// rig is a store with one group, in which Dana and Omer write.
type rig struct {
	*store.DB
	t     *testing.T
	ctx   context.Context
	clock *storetest.Clock
	// raw reaches the same database without the store.
	raw        *sql.DB
	location   string
	group      chat.GroupID
	dana, omer store.Member
	sent       int
}

func newRig(t *testing.T) *rig {
	t.Helper()
	r := newEmptyRig(t)
	r.dana = r.member(chat.Person{LID: "11", Name: "Dana"})
	r.omer = r.member(chat.Person{LID: "22", Name: "Omer"})
	return r
}

// newEmptyRig has the group and no members yet.
func newEmptyRig(t *testing.T) *rig {
	t.Helper()
	location := storetest.Migrated(t)
	r := &rig{t: t, ctx: t.Context(), clock: storetest.NewClock(), location: location}
	r.DB = storetest.OpenAt(t, location, r.clock.Now)
	r.raw = openRaw(t, location)
	r.group = r.addGroup("Book club", clubAddress)
	return r
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

// openRaw connects to a database without migrating it.
func openRaw(t *testing.T, location string) *sql.DB {
	t.Helper()
	return storetest.Connect(t, location)
}

// texts returns the single column of a query's rows.
func texts(t *testing.T, db *sql.DB, query string) []string {
	t.Helper()
	rows, err := db.QueryContext(t.Context(), query)
	must(t, err)
	defer rows.Close()
	var found []string
	for rows.Next() {
		var text string
		must(t, rows.Scan(&text))
		found = append(found, text)
	}
	must(t, rows.Err())
	return found
}

// write runs a change that must succeed.
func (r *rig) write(change func(tx *store.Tx) error) {
	r.t.Helper()
	must(r.t, r.Write(r.ctx, change))
}

func (r *rig) addGroup(name string, address chat.Address) (id chat.GroupID) {
	r.t.Helper()
	r.write(func(tx *store.Tx) (err error) {
		id, err = tx.EnsureGroup(r.ctx, name, address)
		return err
	})
	return id
}

func (r *rig) member(person chat.Person) (member store.Member) {
	r.t.Helper()
	r.write(func(tx *store.Tx) (err error) {
		member, err = tx.EnsureMember(r.ctx, person)
		return err
	})
	return member
}

// add stores a message as a second passes, and fills in what it leaves out. Its ID is 0 if the store refuses it.
func (r *rig) add(m store.Message) store.Message {
	r.t.Helper()
	r.sent++
	if m.Group == 0 {
		m.Group = r.group
	}
	if m.ExternalID == "" {
		m.ExternalID = fmt.Sprint("M", r.sent)
	}
	if m.Kind == "" {
		m.Kind = chat.KindText
	}
	if m.Time.IsZero() {
		m.Time = r.Now()
	}
	m.Source = chat.SourceWhatsApp
	r.write(func(tx *store.Tx) (err error) {
		m.ID, err = tx.AddMessage(r.ctx, m)
		return err
	})
	r.clock.Advance(time.Second)
	return m
}

func (r *rig) say(sender store.Member, text string) store.Message {
	r.t.Helper()
	return r.add(store.Message{Sender: sender, Text: text})
}

func (r *rig) delete(m store.Message) {
	r.t.Helper()
	r.write(func(tx *store.Tx) error { return tx.DeleteMessage(r.ctx, m.Group, m.ExternalID, m.Sender.ID) })
}

func (r *rig) edit(m store.Message, text string) {
	r.t.Helper()
	r.write(func(tx *store.Tx) error { return tx.EditMessage(r.ctx, m, text, r.Now()) })
}

// forget does what "forget me" and then the janitor do.
func (r *rig) forget(member chat.MemberID) {
	r.t.Helper()
	r.write(func(tx *store.Tx) error { return tx.Forget(r.ctx, r.group, member, r.Now()) })
	r.sweep()
}

func (r *rig) sweep() {
	r.t.Helper()
	for {
		pending, err := r.HasForgotten(r.ctx, store.AllGroups)
		must(r.t, err)
		if !pending {
			return
		}
		r.write(func(tx *store.Tx) error { return tx.SweepForgotten(r.ctx) })
	}
}

func (r *rig) merge(from, into store.Member) {
	r.t.Helper()
	r.write(func(tx *store.Tx) error { return tx.MergeMember(r.ctx, from.ID, into.ID) })
}

func (r *rig) isStored(m store.Message) bool {
	r.t.Helper()
	_, found, err := r.Message(r.ctx, m.ID)
	must(r.t, err)
	return found
}

// ask stores a message, and queues it as a question.
func (r *rig) ask(m store.Message) store.Message {
	r.t.Helper()
	m = r.add(m)
	r.write(func(tx *store.Tx) error {
		decision, err := tx.AddDecision(r.ctx, m, chat.Queued, r.Now())
		if err != nil {
			return err
		}
		question := store.Question{Group: m.Group, Message: m.ID, Decision: decision, Asked: m.Time}
		return tx.AddQuestion(r.ctx, question, m.Sender.ID, store.QuestionOpen, r.Now())
	})
	return m
}

// queue adds a post. Unless it says otherwise, it is an answer in the group.
func (r *rig) queue(p store.Post) {
	r.t.Helper()
	if p.Kind == "" {
		p.Kind = store.PostAnswer
	}
	if p.Chat == "" {
		p.Chat = clubAddress
	}
	r.write(func(tx *store.Tx) error { return tx.AddPost(r.ctx, p, r.Now()) })
}

// nextPost returns the zero value if the outbox is empty.
func (r *rig) nextPost() store.Post {
	r.t.Helper()
	post, _, err := r.NextPost(r.ctx)
	must(r.t, err)
	return post
}

func (r *rig) markSent(p store.Post) {
	r.t.Helper()
	r.write(func(tx *store.Tx) error { return tx.EndPost(r.ctx, p, store.PostSent) })
}

// send passes a post through the empty outbox, and returns the bot's message that the history then has.
func (r *rig) send(p store.Post) store.Message {
	r.t.Helper()
	r.queue(p)
	post := r.nextPost()
	r.markSent(post)
	return r.add(store.Message{ExternalID: post.ExternalID, Text: post.Text, Quoted: post.Quoted})
}

func (r *rig) summaryOf(kind store.SummaryKind, messages ...store.Message) store.Summary {
	summary := store.Summary{Group: r.group, Kind: kind, Level: 1, Text: "what was said"}
	for _, m := range messages {
		summary.Range = summary.Join(m.Range())
	}
	return summary
}

func (r *rig) addSummary(s store.Summary) error {
	return r.Write(r.ctx, func(tx *store.Tx) error { return tx.AddSummary(r.ctx, s) })
}

func (r *rig) count(table string) (rows int) {
	r.t.Helper()
	must(r.t, r.raw.QueryRowContext(r.ctx, `SELECT COUNT(*) FROM `+table).Scan(&rows))
	return rows
}
