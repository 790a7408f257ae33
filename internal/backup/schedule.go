package backup

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"slices"
	"time"

	"beckon/internal/config"
)

// WarningPrefix begins the topic of each warning about a failed backup.
const WarningPrefix = "backup:"

const (
	firstRetryPause   = 5 * time.Minute
	longestRetryPause = time.Hour
)

// Scheduler makes the backups that [backup] asks for. They never hold the keys.
type Scheduler struct {
	Installation
	Log *slog.Logger
	// OnFailure is called after each try that fails, and OnSuccess after each that doesn't.
	OnFailure func(ctx context.Context, cause error) error
	OnSuccess func(ctx context.Context) error

	// schedule is the one that the fields below are about.
	schedule config.Backup
	failedAt time.Time
	// retryPause is zero unless the last try failed.
	retryPause time.Duration
}

// Work makes a backup if one is due. Between backups it leaves their folder alone, so that a disk can sleep.
func (s *Scheduler) Work(ctx context.Context) (time.Time, error) {
	if schedule := s.Settings.Current().Backup; schedule != s.schedule {
		// The edit may have mended what failed, so the next try needn't wait.
		s.schedule = schedule
		s.retryPause = 0
	}
	now := s.DB.Now().Truncate(time.Second)
	if s.schedule.Dir == "" || isRecent(s.failedAt, now, s.retryPause) {
		return time.Time{}, nil
	}
	saved, err := readRecord(s.Home, s.schedule.Dir)
	if err != nil {
		return time.Time{}, s.reportFailure(ctx, err)
	}
	if isRecent(saved.Last, now, s.schedule.Every) && saved.Failure == "" {
		return time.Time{}, nil
	}
	return time.Time{}, s.tryAndReport(ctx, saved, now)
}

// isRecent reports whether a time is within a period of now. It may be after now, if the clock has been set back.
func isRecent(then, now time.Time, period time.Duration) bool { return now.Sub(then).Abs() < period }

func (s *Scheduler) tryAndReport(ctx context.Context, saved record, now time.Time) error {
	err := s.backUpAndPrune(ctx, &saved, now)
	if ctx.Err() != nil {
		// The bot is stopping, which is no failure. The next start finds the backup due, or finds its file.
		return ctx.Err()
	}
	if err != nil {
		saved.Failure = err.Error()
		return errors.Join(saved.save(), s.reportFailure(ctx, err))
	}
	// This comes before the record is saved, so that a kill between the two makes it happen again.
	if err := s.OnSuccess(ctx); err != nil {
		return err
	}
	saved.Failure = ""
	if err := saved.save(); err != nil {
		return s.reportFailure(ctx, err)
	}
	s.retryPause = 0
	s.Log.Info("backed up", "file", saved.pathAt(saved.Last))
	return nil
}

// backUpAndPrune sets saved.Last once there is a recent backup, and only then removes old ones.
func (s *Scheduler) backUpAndPrune(ctx context.Context, saved *record, now time.Time) error {
	if err := saved.checkDir(); err != nil {
		return err
	}
	// The ID must be saved before any file has it in its name.
	if err := saved.save(); err != nil {
		return err
	}
	if err := os.WriteFile(saved.markerPath(), nil, 0o600); err != nil {
		return fmt.Errorf("write to the folder %s: %w", saved.Dir, withoutPath(err))
	}
	kept, err := saved.listKept()
	if err != nil {
		return err
	}
	// There is a recent backup already if the bot was killed just after making it, or if only the pruning failed.
	if len(kept) > 0 {
		// Several are recent if "every" has been raised, and prune would remove those after an earlier one first.
		nearest := slices.MinFunc(kept, func(a, b time.Time) int {
			return cmp.Compare(now.Sub(a).Abs(), now.Sub(b).Abs())
		})
		if isRecent(nearest, now, s.schedule.Every) {
			saved.Last = nearest
			return saved.prune(s.schedule.Keep)
		}
	}
	if _, err := s.Create(ctx, saved.pathAt(now), WithoutKeys); err != nil {
		return err
	}
	saved.Last = now
	return saved.prune(s.schedule.Keep)
}

func (s *Scheduler) reportFailure(ctx context.Context, cause error) error {
	s.failedAt = s.DB.Now()
	s.retryPause = min(max(2*s.retryPause, firstRetryPause), longestRetryPause)
	s.Log.Error("the backup failed", "error", cause)
	return s.OnFailure(ctx, cause)
}
