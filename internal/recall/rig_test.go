package recall_test

import (
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/recall"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

// room is a group in a real database, with a clock that each message moves on by a minute.
type room struct {
	testing.TB
	*recall.Recaller
	path  string
	group chat.GroupID
	now   time.Time
}

func newRoom(tb testing.TB) *room {
	path := storetest.Migrated(tb)
	db, err := store.Open(tb.Context(), path, time.Now)
	if err != nil {
		tb.Fatal(err)
	}
	tb.Cleanup(func() { db.Close() })
	first := room{TB: tb, Recaller: &recall.Recaller{DB: db}, path: path, now: time.Date(2024, 1, 10, 9, 0, 0, 0, time.UTC)}
	return first.another("Street")
}

// another returns a second group in the same database.
func (r room) another(name string) *room {
	r.write(func(tx *store.Tx) (err error) {
		r.group, err = tx.EnsureGroup(r.Context(), name, "")
		return err
	})
	return &r
}

func (r *room) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
}

func (r *room) write(change func(*store.Tx) error) {
	r.Helper()
	r.must(r.DB.Write(r.Context(), change))
}

// compose makes a message without storing it. The bot's has no sender.
func (r *room) compose(tx *store.Tx, sender, text string) store.Message {
	r.now = r.now.Add(time.Minute)
	m := store.Message{Group: r.group, ExternalID: r.now.Format(time.RFC3339), Time: r.now, Kind: chat.KindText, Text: text}
	if sender != "" {
		var err error
		m.Sender, err = tx.EnsureMember(r.Context(), chat.Person{LID: sender, Name: sender})
		r.must(err)
	}
	return m
}

func (r *room) add(tx *store.Tx, m store.Message) store.Message {
	var err error
	m.ID, err = tx.AddMessage(r.Context(), m)
	r.must(err)
	return m
}

func (r *room) says(sender, text string) (m store.Message) {
	r.write(func(tx *store.Tx) error {
		m = r.add(tx, r.compose(tx, sender, text))
		return nil
	})
	return m
}

// repeats stores many messages at once.
func (r *room) repeats(count int, sender string, text func(int) string) {
	r.write(func(tx *store.Tx) error {
		for i := range count {
			r.add(tx, r.compose(tx, sender, text(i)))
		}
		return nil
	})
}

func (r *room) daysPass(days int) { r.now = r.now.AddDate(0, 0, days) }

func (r *room) query(text string) recall.Query {
	return recall.Query{Group: r.group, Text: text, Now: r.now, Zone: time.UTC, Limit: 10}
}

func (r *room) run(q recall.Query) (texts []string) {
	r.Helper()
	found, err := r.Search(r.Context(), q)
	r.must(err)
	for _, m := range found {
		texts = append(texts, m.Text)
	}
	return texts
}

func (r *room) search(text string) []string {
	r.Helper()
	return r.run(r.query(text))
}

func (r *room) wantFirst(question, want string) {
	r.Helper()
	if got := r.search(question); len(got) == 0 || got[0] != want {
		r.Errorf("%q found %q, want %q first", question, got, want)
	}
}

func (r *room) wantNothing(question string) {
	r.Helper()
	if got := r.search(question); len(got) > 0 {
		r.Errorf("%q found %q, want nothing", question, got)
	}
}
