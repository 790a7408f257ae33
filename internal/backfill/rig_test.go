package backfill

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

const address chat.Address = "120363000000000001@g.us"

// rig is one group's history. Its times are minutes from start, which is two hours ago.
type rig struct {
	t     *testing.T
	db    *store.DB
	group chat.GroupID
	start time.Time
	sent  int
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, db: storetest.Open(t), start: time.Now().Add(-2 * time.Hour).Truncate(time.Minute)}
	r.write(func(tx *store.Tx) (err error) {
		r.group, err = tx.EnsureGroup(t.Context(), "Club", address)
		return err
	})
	return r
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) write(change func(*store.Tx) error) {
	r.t.Helper()
	r.must(r.db.Write(r.t.Context(), change))
}

func (r *rig) at(minute int) time.Time { return r.start.Add(time.Duration(minute) * time.Minute) }

func (r *rig) account(lid, name string) store.Member {
	var member store.Member
	r.write(func(tx *store.Tx) (err error) {
		member, err = tx.EnsureMember(r.t.Context(), chat.Person{LID: lid, Name: name})
		return err
	})
	return member
}

// receive stores a live message, half a minute into its minute, in place of any imported copy.
func (r *rig) receive(sender store.Member, minute int, text string, lifetime ...time.Duration) store.Message {
	r.sent++
	m := store.Message{
		Group: r.group, Sender: sender, Source: chat.SourceWhatsApp, ExternalID: fmt.Sprint(r.sent),
		Time: r.at(minute).Add(30 * time.Second), Kind: chat.KindText, Text: text,
	}
	if len(lifetime) > 0 {
		m.Expires = m.Time.Add(lifetime[0])
	}
	r.write(func(tx *store.Tx) (err error) {
		m.ID, err = tx.AddMessage(r.t.Context(), m)
		if err != nil {
			return err
		}
		return tx.DropImportedTwin(r.t.Context(), m)
	})
	return m
}

func (r *rig) entry(name string, minute int, text string) chat.Entry {
	return chat.Entry{Time: r.at(minute), Sender: chat.Person{Name: name}, Kind: chat.KindText, Text: text}
}

// imports takes a name that starts with a tilde for a self-chosen one.
func (r *rig) imports(entries ...chat.Entry) Report {
	r.t.Helper()
	export := Export{First: entries[0].Time, Last: entries[len(entries)-1].Time}
	seen := map[chat.Person]bool{}
	for i := range entries {
		sender := &entries[i].Sender
		if name, selfChosen := strings.CutPrefix(sender.Name, "~"); selfChosen {
			sender.Name = name
			export.SelfChosen = append(export.SelfChosen, name)
		}
		if !seen[*sender] {
			seen[*sender] = true
			export.Senders = append(export.Senders, *sender)
		}
	}
	export.Entries = func(yield func(chat.Entry, error) bool) {
		for _, entry := range entries {
			if !yield(entry, nil) {
				return
			}
		}
	}
	importer := Importer{DB: r.db, Group: config.Group{Name: "Club", Address: address}, Progress: func(int) {}}
	result, err := importer.Import(r.t.Context(), export)
	r.must(err)
	return result
}

func (r *rig) wantResult(got Report, want Result) {
	r.t.Helper()
	if got.Result != want {
		r.t.Errorf("got %+v, want %+v", got, want)
	}
}

// wantTie checks whose a name is. An empty LID means no one's.
func (r *rig) wantTie(name, lid string) {
	r.t.Helper()
	member, _, err := r.db.NamedMember(r.t.Context(), r.group, name)
	r.must(err)
	if member.LID != lid {
		r.t.Errorf("%q is tied to %q, want %q", name, member.LID, lid)
	}
}

func (r *rig) messages() []store.Message {
	messages, err := r.db.MessagesAfter(r.t.Context(), store.Message{Group: r.group}, 100)
	r.must(err)
	return messages
}

func (r *rig) forget(member store.Member, minute int) {
	r.write(func(tx *store.Tx) error {
		if err := tx.Forget(r.t.Context(), r.group, member.ID, r.at(minute)); err != nil {
			return err
		}
		return tx.SweepForgotten(r.t.Context())
	})
}
