package whatsapp

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/watest"
)

func TestMessagesArrive(t *testing.T) {
	r := newRig(t).pair()
	r.run()
	first := r.dana.Says(r.club, "hello")
	sender := chat.Person{LID: r.dana.LID().User, Name: "Dana"}
	want := chat.Message{
		Source: chat.SourceWhatsApp, Chat: addressOf(r.club), ID: first.ID, Sender: sender,
		Time: time.Unix(first.Time.Unix(), 0),
		Kind: chat.KindText, Text: "hello", Lifetime: watest.DefaultTimer,
	}
	if got := next(t, r.messages); !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}

	r.dana.Says(r.dana.Direct(), "psst")
	if got := next(t, r.messages); got.Chat != chat.PhoneAddress("15550100002") {
		t.Errorf("a direct message: %+v", got)
	}
	r.dana.Says(r.club, "garbled at first", watest.Garbled())
	if got := next(t, r.messages); got.Text != "garbled at first" || got.Sender != personOf(r.dana) {
		t.Errorf("once her number is known: %+v", got)
	}
	r.srv.Phone().Says(r.srv.Phone().Direct(), "note to self")
	if got := next(t, r.messages); got.Chat != chat.PhoneAddress(watest.AccountNumber) || !got.FromAccount {
		t.Errorf("the self chat: %+v", got)
	}
	r.dana.Says(r.club, "", watest.Unavailable())
	if got := next(t, r.messages); got.Kind != chat.KindViewOnce {
		t.Errorf("a view-once stub: %+v", got)
	}
}

func TestEditsAndDeletes(t *testing.T) {
	r := newRig(t).pair()
	r.run()
	original := r.dana.Says(r.club, "first")
	r.hears("first")
	check := func(action chat.Action, text string) {
		t.Helper()
		got := next(t, r.messages)
		if got.Action != action || got.Text != text || got.Target.ID != original.ID ||
			got.Target.Author.LID != r.dana.LID().User {
			t.Errorf("%q: got %+v", text, got)
		}
	}
	for _, form := range []watest.EditForm{watest.EditWrapped, watest.EditBare, watest.EditSecret} {
		r.dana.Edits(original, fmt.Sprint("form ", form), form)
		check(chat.Edit, fmt.Sprint("form ", form))
	}
	r.srv.Phone().Revokes(original)
	check(chat.Delete, "")
}

func TestFailedMessageComesAgainInOrder(t *testing.T) {
	r := newRig(t).pair()
	var failures atomic.Int32
	r.screenMessages(func(m chat.Message) error {
		if m.Text == "two" && failures.Add(1) <= 2*troubleAfter {
			return errors.New("disk is full")
		}
		return nil
	})
	r.restart()
	for _, text := range []string{"one", "two", "three"} {
		r.dana.Says(r.club, text)
	}
	r.run()
	r.hears("one", "two", "three")
	if text := next(t, r.troubles); !strings.Contains(text, "disk space") {
		t.Error(text)
	}
}

func TestUnwritableKeyFileLosesNothing(t *testing.T) {
	r := newRig(t).pair()
	r.run()
	exec := func(statement string) {
		_, err := r.link.keys.db.ExecContext(t.Context(), statement)
		r.must(err)
	}
	exec("CREATE TRIGGER disk_full BEFORE INSERT ON whatsmeow_event_buffer BEGIN SELECT RAISE(FAIL, 'disk is full'); END")
	sent := r.dana.Says(r.club, "one")
	r.dana.Says(r.club, "two")
	next(t, r.troubles)
	exec("DROP TRIGGER disk_full")
	r.hears("one", "two")
	if sent.Retries() != 0 {
		t.Errorf("the sender was asked %d times to send it again", sent.Retries())
	}
}

func TestPanicIsRetriedThenSkipped(t *testing.T) {
	r := newRig(t).pair()
	var attempts atomic.Int32
	r.screenMessages(func(m chat.Message) error {
		if m.Text == "poison" {
			attempts.Add(1)
			panic(m.Text)
		}
		return nil
	})
	r.run()
	r.dana.Says(r.club, "poison")
	r.dana.Says(r.club, "after")
	r.hears("after")
	if attempts.Load() != maxPanics || len(r.troubles) != 1 || strings.Contains(r.log.String(), "poison") {
		t.Errorf("%d attempts and %d warnings, or its text is in the log", attempts.Load(), len(r.troubles))
	}
}

func TestTextDoesNotLingerInTheKeyFile(t *testing.T) {
	const secret = "a private matter "
	gossip := func(r *rig) {
		r.screenMessages(func(chat.Message) error {
			if !r.onDisk(secret) {
				r.t.Error("the search misses text that is there")
			}
			return nil
		})
		for _, repeats := range []int{1, 20, 1000, 3, 300} {
			r.dana.Says(r.dana.Direct(), strings.Repeat(secret, repeats))
		}
		r.srv.WaitAllConfirmed()
	}
	t.Run("once traffic is quiet", func(t *testing.T) {
		r := newRig(t, func(t *timing) { t.scrubQuiet = 200 * time.Millisecond }).pair()
		for range 2 { // The flush that follows Open would do for the first round.
			gossip(r)
			deadline := time.After(patience)
			for poll := time.Tick(20 * time.Millisecond); r.onDisk(secret); {
				select {
				case <-poll:
				case <-deadline:
					t.Fatal("the text is still there")
				}
			}
		}
	})
	t.Run("at Close", func(t *testing.T) {
		r := newRig(t, func(t *timing) { t.scrubQuiet, t.maxScrub = time.Hour, time.Hour }).pair()
		gossip(r)
		// With another connection open, SQLite does not remove the log by itself.
		other, err := r.link.keys.db.Conn(t.Context())
		r.must(err)
		defer other.Close()
		r.must(r.link.Close())
		if r.onDisk(secret) {
			t.Error("the text is still there")
		}
	})
}

func TestPhoneSeenGoesByTheMessagesTime(t *testing.T) {
	r := newRig(t).pair()
	r.restart()
	drain(r.seen)
	yesterday := time.Now().Add(-24 * time.Hour).Truncate(time.Second)
	r.dana.Says(r.club, "not the phone")
	r.srv.Phone().Says(r.club, "one", watest.At(yesterday))
	r.srv.Phone().Says(r.club, "two", watest.At(yesterday.Add(time.Minute)))
	r.run()
	r.hears("not the phone", "one", "two")
	if at := next(t, r.seen); !at.Equal(yesterday) || len(r.seen) != 0 {
		t.Errorf("seen at %v and %d more times", at, len(r.seen))
	}
}

func TestGroupChanges(t *testing.T) {
	r := newRig(t).pair()
	r.run()
	if listed := next(t, r.lists)[0]; listed.Name != "Book club" || listed.Lifetime != watest.DefaultTimer ||
		len(listed.Members) != 2 {
		t.Errorf("listed %+v", listed)
	}
	omer := r.srv.NewMember("Omer", "15550100003")
	has := func(room chat.Room, admin bool) bool {
		return slices.ContainsFunc(room.Members, func(p chat.Participant) bool { return p.Is(personOf(omer)) && p.Admin == admin })
	}
	expect := func(what string, holds func(chat.Room) bool) {
		t.Helper()
		if room := next(t, r.rooms); !holds(room) {
			t.Errorf("%s: %+v", what, room)
		}
	}
	r.club.Rename("Books")
	expect("renamed", func(room chat.Room) bool { return room.Name == "Books" })
	r.club.SetTimer(0)
	expect("timer off", func(room chat.Room) bool { return room.Lifetime == 0 })
	r.club.SetTimer(24 * time.Hour)
	expect("timer on", func(room chat.Room) bool { return room.Lifetime == 24*time.Hour })
	r.club.Add(omer)
	expect("added", func(room chat.Room) bool { return has(room, false) })
	r.club.Promote(omer)
	expect("promoted", func(room chat.Room) bool { return has(room, true) })
	r.club.Demote(omer)
	expect("demoted", func(room chat.Room) bool { return has(room, false) })
	r.club.Remove(omer)
	expect("removed", func(room chat.Room) bool { return len(room.Members) == 2 })
	r.srv.NewGroup("Chess", watest.Members(omer))
	expect("joined", func(room chat.Room) bool { return room.Name == "Chess" && has(room, false) })
	r.club.Remove(r.srv.Phone())
	if left := next(t, r.left); left != addressOf(r.club) {
		t.Errorf("left %s", left)
	}
}
