package forget

import (
	"context"
	"time"

	"beckon/internal/control"
	"beckon/internal/store"
)

// retentionInterval is how far past the retention period a message may get.
const retentionInterval = time.Minute

// applyRetention marks for erasure what has outlived its group's retention period. It does so once in each
// retentionInterval, and at once when the settings have changed.
func (j *Janitor) applyRetention(ctx context.Context, now time.Time) error {
	settings := j.Settings.Current()
	if settings == j.retentionSettings && now.Sub(j.retentionAppliedAt).Abs() < retentionInterval {
		return nil
	}
	if err := control.RecordRetention(ctx, j.DB, settings); err != nil {
		return err
	}
	groups, err := control.StoredGroups(ctx, j.DB.Reader, settings)
	if err != nil {
		return err
	}
	for _, group := range groups {
		if err := j.forgetOutlived(ctx, group, now); err != nil {
			return err
		}
	}
	j.retentionAppliedAt = now
	j.retentionSettings = settings
	return nil
}

// forgetOutlived is applyRetention for one group.
func (j *Janitor) forgetOutlived(ctx context.Context, group control.StoredGroup, now time.Time) error {
	if group.Bot.Retention == 0 {
		return nil
	}
	first, last, err := j.DB.Span(ctx, group.ID)
	if err != nil {
		return err
	}
	cutoff := now.Add(-group.Bot.Retention)
	if first.IsZero() || !first.Before(cutoff) {
		return nil
	}
	// Nothing from before the cutoff is ever stored again, so a clock that is far ahead must not
	// push it past the last message.
	if last.Before(cutoff) {
		cutoff = last.Add(time.Millisecond)
	}
	return j.DB.Write(ctx, func(tx *store.Tx) error { return tx.ForgetBefore(ctx, group.ID, cutoff) })
}
