// Package forget erases what must not be kept, down to the bytes on disk.
package forget

import (
	"context"
	"log/slog"
	"time"

	"beckon/internal/clock"
	"beckon/internal/community"
	"beckon/internal/config"
	"beckon/internal/store"
)

const (
	// recordLifetime is how long decisions and finished outbox rows are kept.
	recordLifetime = 90 * 24 * time.Hour
	pruneInterval  = 24 * time.Hour
	// importDeadAfter is how long an import may stand still. A running one writes many times a second.
	importDeadAfter = 10 * time.Minute
	scrubRetry      = time.Second
	backlogRetry    = 100 * time.Millisecond
)

// Janitor erases what was to be forgotten or has expired, and then scrubs its last bytes from the files.
type Janitor struct {
	DB       *store.DB
	Settings *config.Live
	Log      *slog.Logger
	// Retract takes sent messages out of the link's own store, and reports false to be tried again.
	Retract func(ctx context.Context, posts []string) (bool, error)
	// AwaitsBacklog, if set, reports that messages which were sent while the link was down are on their way. One of
	// them may keep a message that looks expired, so timers wait for it. Nothing else does.
	AwaitsBacklog func() bool

	prunedAt time.Time
	// retentionAppliedAt and retentionSettings say when retention was last applied, and under which settings.
	retentionAppliedAt time.Time
	retentionSettings  *config.Settings
	// hasMoreWork means that the last Work left something to erase or scrub.
	hasMoreWork bool
	// scrubbedAt is when the last scrub began, and scrubPause is how much later the next one may.
	scrubbedAt time.Time
	scrubPause time.Duration
	// isFinishing is set by Finish, so that a short command waits neither for the daily pruning nor for a rest.
	isFinishing bool
}

// Work erases one batch. Once nothing is left to erase, it scrubs the files.
func (j *Janitor) Work(ctx context.Context) (time.Time, error) {
	now := j.DB.Now()
	j.hasMoreWork = true
	if err := j.applyRetention(ctx, now); err != nil {
		return now, err
	}
	nextExpiry, err := j.DB.NextExpiry(ctx)
	if err != nil {
		return now, err
	}
	hasExpired := !nextExpiry.IsZero() && !nextExpiry.After(now)
	if hasExpired && j.AwaitsBacklog != nil && j.AwaitsBacklog() {
		nextExpiry = now.Add(backlogRetry)
	}
	batch, err := j.nextBatch(ctx, now, nextExpiry)
	if err != nil {
		return now, err
	}
	if batch != nil {
		elapsed := clock.Stopwatch()
		err := j.DB.Write(ctx, batch)
		return j.DB.Now().Add(store.PauseAfter(elapsed())), err
	}

	// The time since a scrub is negative if the clock was set back.
	isResting := now.Sub(j.scrubbedAt).Abs() < j.scrubPause
	if isResting && !j.isFinishing {
		return now.Add(scrubRetry), nil
	}
	scrubbed, err := j.Scrub(ctx)
	if err != nil {
		return now.Add(scrubRetry), err
	}
	if !scrubbed {
		return now.Add(scrubRetry), nil
	}
	j.hasMoreWork = false
	return nextExpiry, nil
}

// Finish works until nothing is left to erase or scrub.
func (j *Janitor) Finish(ctx context.Context) error {
	j.isFinishing = true
	for {
		next, err := j.Work(ctx)
		if err != nil {
			return err
		}
		if !j.hasMoreWork {
			return nil
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(next.Sub(j.DB.Now())):
		}
	}
}

// nextBatch returns the most urgent piece of erasing as the body of a transaction, or nil if there is none.
func (j *Janitor) nextBatch(ctx context.Context, now, nextExpiry time.Time) (func(*store.Tx) error, error) {
	forgotten, err := j.DB.HasForgotten(ctx, store.AllGroups)
	if err != nil {
		return nil, err
	}
	clockWasAhead, err := j.DB.HasFutureForgetting(ctx, now)
	if err != nil {
		return nil, err
	}
	abandoned, err := j.DB.AbandonedImport(ctx, now.Add(-importDeadAfter))
	if err != nil {
		return nil, err
	}
	unusedUpload, err := j.DB.UnusedUpload(ctx)
	if err != nil {
		return nil, err
	}
	readership, hasEnded, err := community.EndedReadership(ctx, j.DB.Reader, j.Settings.Current(), store.AllGroups)
	if err != nil {
		return nil, err
	}
	hasExpired := !nextExpiry.IsZero() && !nextExpiry.After(now)
	switch {
	case forgotten:
		return func(tx *store.Tx) error { return tx.SweepForgotten(ctx) }, nil
	case clockWasAhead:
		return func(tx *store.Tx) error { return tx.EndFutureForgettings(ctx, now) }, nil
	case hasExpired:
		return func(tx *store.Tx) error { return tx.EraseExpired(ctx, now) }, nil
	case unusedUpload != 0:
		return func(tx *store.Tx) error { return tx.DiscardUpload(ctx, unusedUpload) }, nil
	case hasEnded:
		return func(tx *store.Tx) error { return tx.EraseAnnouncementPosts(ctx, readership) }, nil
	case abandoned != 0:
		return func(tx *store.Tx) error { return tx.DiscardImport(ctx, abandoned) }, nil
	case now.Sub(j.prunedAt) > pruneInterval && !j.isFinishing:
		j.prunedAt = now
		return func(tx *store.Tx) error { return tx.PruneRecords(ctx, now.Add(-recordLifetime)) }, nil
	}
	return nil, nil
}

// Scrub removes what erasures have left in the link's store and in the database's files. It reports false if it
// must be tried again. The erasures are marked as scrubbed last, so an interrupted scrub is repeated.
func (j *Janitor) Scrub(ctx context.Context) (bool, error) {
	left, err := j.DB.Unscrubbed(ctx)
	if err != nil {
		return false, err
	}
	if left.Erasures == 0 {
		return true, nil
	}
	j.scrubbedAt = j.DB.Now()
	j.scrubPause, err = j.DB.PauseBetweenScrubs(ctx)
	if err != nil {
		return false, err
	}
	retracted, err := j.Retract(ctx, left.Posts)
	if err != nil {
		return false, err
	}
	if !retracted {
		return false, nil
	}
	logEmptied, err := j.DB.Scrub(ctx)
	if err != nil {
		return false, err
	}
	if !logEmptied {
		return false, nil
	}
	err = j.DB.Write(ctx, func(tx *store.Tx) error {
		tx.OnCommit(func() { j.Log.Info("scrubbed") })
		return tx.MarkScrubbed(ctx, left)
	})
	if err != nil {
		return false, err
	}
	return true, nil
}
