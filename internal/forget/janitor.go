// Package forget erases what must not be kept, down to the bytes on disk.
package forget

import (
	"context"
	"log/slog"
	"time"

	"beckon/internal/store"
)

const (
	// recordLifetime is how long decisions and finished outbox rows are kept.
	recordLifetime = 90 * 24 * time.Hour
	pruneInterval  = 24 * time.Hour
	scrubRetry     = time.Second
)

// Janitor erases what has expired, and scrubs the files after any erasure.
type Janitor struct {
	DB  *store.DB
	Log *slog.Logger

	pruned time.Time
}

// Work does one round.
func (j *Janitor) Work(ctx context.Context) (time.Time, error) {
	now := time.Now()
	next, err := j.DB.NextExpiry(ctx)
	if err != nil {
		return time.Time{}, err
	}
	if !next.IsZero() && !next.After(now) {
		return now, j.DB.Write(ctx, func(tx *store.Tx) error { return tx.EraseExpired(ctx, now) })
	}
	if now.Sub(j.pruned) > pruneInterval {
		j.pruned = now
		return now, j.DB.Write(ctx, func(tx *store.Tx) error { return tx.PruneRecords(ctx, now.Add(-recordLifetime)) })
	}
	if done, err := j.scrub(ctx); err != nil || !done {
		return now.Add(scrubRetry), err
	}
	return next, nil
}

func (j *Janitor) scrub(ctx context.Context) (bool, error) {
	erasures, err := j.DB.Unscrubbed(ctx)
	if err != nil || erasures == 0 {
		return true, err
	}
	if done, err := j.DB.Scrub(ctx); err != nil || !done {
		return false, err
	}
	return true, j.DB.Write(ctx, func(tx *store.Tx) error {
		tx.OnCommit(func() { j.Log.Info("scrubbed") })
		return tx.MarkScrubbed(ctx, erasures)
	})
}
