// Package forget erases what must not be kept, down to the bytes on disk.
package forget

import (
	"context"
	"log/slog"
	"time"

	"beckon/internal/clock"
	"beckon/internal/config"
	"beckon/internal/store"
)

const (
	// recordLifetime is how long decisions and finished outbox rows are kept.
	recordLifetime = 90 * 24 * time.Hour
	pruneInterval  = 24 * time.Hour
	// An import writes many times a second, so one that stands still this long is dead.
	importDeadAfter = 10 * time.Minute
	scrubRetry      = time.Second
)

// Janitor erases what is doomed or has expired, and then scrubs the files.
type Janitor struct {
	DB       *store.DB
	Settings *config.Live
	Log      *slog.Logger
	// Retract takes sent messages out of the link's own store, and reports false to be tried again.
	Retract func(ctx context.Context, posts []string) (bool, error)

	prunedAt, retentionAppliedAt time.Time
	retentionSettings            *config.Settings
	hasMoreWork                  bool
	// skipsPruning spares a short command the daily chores.
	skipsPruning bool
}

// Work does one batch of the first thing that there is to do.
func (j *Janitor) Work(ctx context.Context) (time.Time, error) {
	now := j.DB.Now()
	j.hasMoreWork = true
	if err := j.applyRetention(ctx, now); err != nil {
		return now, err
	}
	expiry, err := j.DB.NextExpiry(ctx)
	if err != nil {
		return now, err
	}
	if batch, err := j.nextBatch(ctx, now, expiry); err != nil {
		return now, err
	} else if batch != nil {
		elapsed := clock.Stopwatch()
		err := j.DB.Write(ctx, batch)
		return j.DB.Now().Add(pauseAfter(elapsed())), err
	}
	if done, err := j.scrub(ctx); err != nil || !done {
		return now.Add(scrubRetry), err
	}
	j.hasMoreWork = false
	return expiry, nil
}

// pauseAfter is how long to leave the database to other writers after a batch. SQLite has no queue
// for them. One that waits looks again after about as long as it has waited, and at least every 100 ms.
func pauseAfter(batch time.Duration) time.Duration {
	return min(2*batch, 110*time.Millisecond)
}

// Finish works until nothing that is doomed is left in any file.
func (j *Janitor) Finish(ctx context.Context) error {
	for j.skipsPruning = true; ; {
		next, err := j.Work(ctx)
		if err != nil || !j.hasMoreWork {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(next.Sub(j.DB.Now())):
		}
	}
}

func (j *Janitor) nextBatch(ctx context.Context, now, expiry time.Time) (func(*store.Tx) error, error) {
	forgotten, err := j.DB.HasForgotten(ctx, store.AllGroups)
	if err != nil {
		return nil, err
	}
	clockWasAhead, err := j.DB.HasFutureForgetting(ctx, now)
	if err != nil {
		return nil, err
	}
	abandoned, err := j.DB.AbandonedImport(ctx, now.Add(-importDeadAfter))
	switch {
	case err != nil:
		return nil, err
	case forgotten:
		return func(tx *store.Tx) error { return tx.SweepForgotten(ctx) }, nil
	case clockWasAhead:
		return func(tx *store.Tx) error { return tx.EndFutureForgettings(ctx, now) }, nil
	case !expiry.IsZero() && !expiry.After(now):
		return func(tx *store.Tx) error { return tx.EraseExpired(ctx, now) }, nil
	case abandoned != 0:
		return func(tx *store.Tx) error { return tx.DiscardImport(ctx, abandoned) }, nil
	case now.Sub(j.prunedAt) > pruneInterval && !j.skipsPruning:
		j.prunedAt = now
		return func(tx *store.Tx) error { return tx.PruneRecords(ctx, now.Add(-recordLifetime)) }, nil
	}
	return nil, nil
}

func (j *Janitor) scrub(ctx context.Context) (bool, error) {
	left, err := j.DB.Unscrubbed(ctx)
	if err != nil || left.Erasures == 0 {
		return true, err
	}
	if done, err := j.Retract(ctx, left.Posts); err != nil || !done {
		return false, err
	}
	if done, err := j.DB.Scrub(ctx); err != nil || !done {
		return false, err
	}
	return true, j.DB.Write(ctx, func(tx *store.Tx) error {
		tx.OnCommit(func() { j.Log.Info("scrubbed") })
		return tx.MarkScrubbed(ctx, left)
	})
}
