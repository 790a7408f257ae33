package setup

import (
	"context"

	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/store"
)

// hasImport reports whether an export has been imported into any listed group.
func hasImport(ctx context.Context, db store.Reader, settings *config.Settings) (bool, error) {
	for _, listed := range settings.Groups {
		group, err := control.StoredGroupID(ctx, db, listed)
		if err != nil {
			return false, err
		}
		found, err := db.HasImportedMessages(ctx, group)
		if err != nil {
			return false, err
		}
		if found {
			return true, nil
		}
	}
	return false, nil
}
