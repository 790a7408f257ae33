package control_test

import (
	"path/filepath"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/store"
)

func TestActivityFollowsTheHistoryByTheGroupsClock(t *testing.T) {
	ctx := t.Context()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	// Its days begin a quarter past an hour of UTC.
	zone, err := time.LoadLocation("Asia/Kathmandu")
	must(err)
	midnight := time.Date(2026, time.March, 2, 0, 0, 0, 0, zone)
	db, err := store.Open(ctx, filepath.Join(t.TempDir(), "beckon.db"), time.Now)
	must(err)
	defer db.Close()

	must(db.Write(ctx, func(tx *store.Tx) error {
		group, err := tx.EnsureGroup(ctx, "Book club", "")
		must(err)
		dana, err := tx.EnsureMember(ctx, chat.Person{Name: "Dana", Phone: "15550100002"})
		must(err)
		add := func(id string, sender store.Member, at time.Time, batch store.ImportID) {
			_, err := tx.AddImported(ctx, batch, store.Message{
				Group: group, Sender: sender, ExternalID: id, Time: at, Kind: chat.KindText, Text: id,
			})
			must(err)
		}
		expect := func(when string, want [4]int) {
			history := control.StoredGroup{Group: config.Group{Bot: config.Bot{Location: zone}}, ID: group}
			a, err := control.ReadActivity(ctx, tx.Reader, history, midnight.Add(time.Hour))
			must(err)
			stored, err := tx.CountMessages(ctx, group)
			must(err)
			if got := [4]int{stored, a.Days[28].Messages, a.Days[29].Messages, a.Hours[time.Sunday][23]}; got != want {
				t.Errorf("%s: all, yesterday, today and Sunday at 23:00 are %v, want %v", when, got, want)
			}
		}

		add("long ago", dana, midnight.AddDate(0, 0, -30), 0)
		add("last night", dana, midnight.Add(-time.Millisecond), 0)
		add("first", dana, midnight, 0)
		add("second", dana, midnight.Add(time.Minute), 0)
		add("the bot's", store.Member{}, midnight, 0)
		add("tomorrow", dana, midnight.AddDate(0, 0, 1), 0)
		expect("at first", [4]int{5, 1, 2, 1})

		batch, err := tx.BeginImport(ctx, group, midnight, midnight)
		must(err)
		add("imported", dana, midnight, batch)
		expect("during an import", [4]int{5, 1, 2, 1})
		must(tx.PublishImport(ctx, batch))
		expect("after it", [4]int{6, 1, 3, 1})

		for _, id := range []string{"last night", "first", "the bot's"} {
			must(tx.DeleteMessage(ctx, group, id, 0))
		}
		expect("after deletions", [4]int{4, 0, 2, 0})
		if left, err := tx.Activity(ctx, group, midnight.Add(-time.Hour)); err != nil || len(left) != 3 {
			t.Errorf("an emptied quarter should leave no row: %v, %v", left, err)
		}
		return nil
	}))
}

func TestQuantiles(t *testing.T) {
	waits := control.Waits{9, 1, 3, 2, 4}
	median, slow, none := waits.Quantile(0.5), waits.Quantile(0.95), (control.Waits{}).Quantile(0.5)
	if median != 3 || slow != 9 || none != 0 {
		t.Errorf("got %d, %d and %d", median, slow, none)
	}
}
