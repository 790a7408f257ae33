package forget

import (
	"context"
	"time"

	"beckon/internal/control"
	"beckon/internal/store"
)

// retentionInterval is how far past the retention period a message may get.
const retentionInterval = time.Minute

// applyRetention dooms what has outlived its group's retention period.
func (j *Janitor) applyRetention(ctx context.Context, now time.Time) error {
	settings := j.Settings.Current()
	if settings == j.retentionSettings && now.Sub(j.retentionAppliedAt).Abs() < retentionInterval {
		return nil
	}
	if err := control.RecordRetention(ctx, j.DB, settings); err != nil {
		return err
	}
	histories, err := control.StoredGroups(ctx, j.DB.Reader, settings)
	if err != nil {
		return err
	}
	for _, history := range histories {
		if err := j.forgetOutlived(ctx, history, now); err != nil {
			return err
		}
	}
	j.retentionAppliedAt, j.retentionSettings = now, settings
	return nil
}

func (j *Janitor) forgetOutlived(ctx context.Context, history control.StoredGroup, now time.Time) error {
	if history.Bot.Retention == 0 {
		return nil
	}
	first, last, err := j.DB.Span(ctx, history.ID)
	if err != nil {
		return err
	}
	cutoff := now.Add(-history.Bot.Retention)
	if first.IsZero() || !first.Before(cutoff) {
		return nil
	}
	// Nothing from before the cutoff is ever stored again, so a clock that is far ahead must not
	// push it past the last message.
	if last.Before(cutoff) {
		cutoff = last.Add(time.Millisecond)
	}
	return j.DB.Write(ctx, func(tx *store.Tx) error { return tx.ForgetBefore(ctx, history.ID, cutoff) })
}
