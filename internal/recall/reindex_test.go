package recall_test

import (
	"log/slog"
	"testing"

	"beckon/internal/recall"
	"beckon/internal/storetest"
)

func TestTheReindexerPausesBetweenBatchesAndThenRests(t *testing.T) {
	t.Parallel()
	r := newRoom(t)
	r.repeats(1100, "Dana", func(int) string { return "hello" })
	r.says("Omer", "plumbers")
	storetest.OutdateIndex(t, r.path, "plumbers")
	clock := storetest.NewClock()
	reindexer := &recall.Reindexer{DB: storetest.OpenAt(t, r.path, clock.Now), Log: slog.New(slog.DiscardHandler)}

	next, err := reindexer.Work(t.Context())
	r.must(err)
	if !next.After(clock.Now()) {
		t.Errorf("the next batch is due at %v, which leaves other writers no time", next)
	}
	index, err := reindexer.Advance(t.Context(), 1)
	r.must(err)
	if !index.IsOutdated {
		t.Error("two batches rebuilt more than they may")
	}

	index, err = reindexer.Advance(t.Context(), 1100)
	r.must(err)
	if index.IsOutdated {
		t.Error("the index is still outdated")
	}
	r.wantFirst("plumber", "plumbers")
	next, err = reindexer.Work(t.Context())
	r.must(err)
	if !next.IsZero() {
		t.Errorf("a current index has work due at %v", next)
	}
}
