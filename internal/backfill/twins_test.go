package backfill

import (
	"fmt"
	"runtime"
	"strings"
	"testing"

	"beckon/internal/chat"
	"beckon/internal/store"
	"beckon/internal/storetest"
)

func TestASummaryOfAnImportedCopyGoesWithTheLiveMessage(t *testing.T) {
	for name, minute := range map[string]int{"later than its copy": 5, "earlier than its copy": 4} {
		t.Run(name, func(t *testing.T) {
			r, ctx := newRig(t), t.Context()
			r.imports(r.entry("Dana", 5, telling))
			r.write(func(tx *store.Tx) error {
				return tx.AddSummary(ctx, store.Summary{
					Group: r.group, Kind: store.SummaryDigest, Range: r.messages()[0].Range(), Text: telling,
				})
			})
			digests := func() int {
				found, err := r.db.Digests(ctx, r.group, r.start, store.Forever(), 10)
				r.must(err)
				return len(found)
			}
			live := r.receive(r.account("dana", "Dana"), minute, telling)
			if len(r.messages()) != 1 || digests() != 1 {
				t.Fatalf("the swap left %d messages and %d digests", len(r.messages()), digests())
			}
			r.write(func(tx *store.Tx) error { return tx.DeleteMessage(ctx, r.group, live.ExternalID, live.Sender.ID) })
			if digests() != 0 {
				t.Error("the digest outlived the message")
			}
		})
	}
}

func TestImportingOneMinuteAgainTakesWorkInProportion(t *testing.T) {
	storetest.SQLiteOnly(t)
	allocations := func(count int) uint64 {
		r := newRig(t)
		entries := make([]chat.Entry, count)
		for i := range entries {
			entries[i] = r.entry("Dana", 0, fmt.Sprint(i%(count/2)))
		}
		r.imports(entries...)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		r.wantResult(r.imports(entries...), Result{Duplicates: count})
		runtime.ReadMemStats(&after)
		return after.Mallocs - before.Mallocs
	}
	if few, many := allocations(2000), allocations(8000); many > 6*few {
		t.Errorf("four times the messages took %d allocations, against %d", many, few)
	}
}

func TestBatchesAreBoundedInBytes(t *testing.T) {
	long := chat.Entry{Kind: chat.KindText, Text: strings.Repeat("x", 900_000)}
	entries := func(yield func(chat.Entry, error) bool) {
		for range 20 {
			if !yield(long, nil) {
				return
			}
		}
	}
	for batch, err := range new(run).batches(entries) {
		if err != nil {
			t.Fatal(err)
		}
		if len(batch) != 1 {
			t.Fatalf("a batch holds %d long messages", len(batch))
		}
	}
}
