package control

import (
	"context"
	"time"

	"beckon/internal/config"
	"beckon/internal/store"
)

// RecordRetention stores each listed group's retention, which its history keeps once it is no longer listed.
func RecordRetention(ctx context.Context, db *store.DB, settings *config.Settings) error {
	for _, listed := range settings.Groups {
		group, err := StoredGroupID(ctx, db.Reader, listed)
		if err != nil {
			return err
		}
		recorded, found, err := db.LastRetention(ctx, group)
		if err != nil {
			return err
		}
		if found && recorded == listed.Bot.Retention.Truncate(time.Second) {
			continue
		}
		err = db.Write(ctx, func(tx *store.Tx) error {
			if group == noStoredGroup {
				group, err = tx.EnsureGroup(ctx, listed.Name, listed.Address)
				if err != nil {
					return err
				}
			}
			return tx.SetLastRetention(ctx, group, listed.Bot.Retention)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// unlistedRetention is the retention that a history had when it was last listed. One that was only
// ever imported has the general setting.
func unlistedRetention(
	ctx context.Context, db store.Reader, group store.Group, general config.Bot,
) (time.Duration, error) {
	last, found, err := db.LastRetention(ctx, group.ID)
	if err != nil {
		return 0, err
	}
	// A group with an address was listed once, though perhaps too briefly for a record.
	if found || group.Address != "" {
		return last, nil
	}
	return general.Retention, nil
}
