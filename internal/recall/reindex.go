package recall

import (
	"context"
	"log/slog"
	"time"

	"beckon/internal/clock"
	"beckon/internal/store"
)

// Reindexer rebuilds an index that an earlier version of the terms made. Its progress is in the database, so any
// number of them may run, and stop, at any time.
type Reindexer struct {
	DB  *store.DB
	Log *slog.Logger

	hasLoggedStart bool
}

// Work rebuilds one batch. It is a jobs.Work.
func (r *Reindexer) Work(ctx context.Context) (time.Time, error) {
	before, err := r.DB.IndexState(ctx)
	if err != nil {
		return time.Time{}, err
	}
	if !before.IsOutdated {
		return time.Time{}, nil
	}
	elapsed := clock.Stopwatch()
	if err := r.DB.Write(ctx, func(tx *store.Tx) error { return tx.ReindexBatch(ctx) }); err != nil {
		return time.Time{}, err
	}
	pause := store.PauseAfter(elapsed())
	if !r.hasLoggedStart {
		r.hasLoggedStart = true
		r.Log.Info("rebuilding the search index", "from_percent", before.Percent())
	}
	after, err := r.DB.IndexState(ctx)
	if err != nil {
		return time.Time{}, err
	}
	if !after.IsOutdated {
		r.Log.Info("the search index is rebuilt")
		return time.Time{}, nil
	}
	return r.DB.Now().Add(pause), nil
}

// Advance rebuilds up to a number of batches, and returns how the index then stands.
func (r *Reindexer) Advance(ctx context.Context, batches int) (store.IndexState, error) {
	for range batches {
		next, err := r.Work(ctx)
		if err != nil {
			return store.IndexState{}, err
		}
		if next.IsZero() {
			break
		}
		select {
		case <-ctx.Done():
			return store.IndexState{}, ctx.Err()
		case <-time.After(next.Sub(r.DB.Now())):
		}
	}
	return r.DB.IndexState(ctx)
}
