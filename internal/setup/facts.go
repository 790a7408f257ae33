package setup

import (
	"context"

	"beckon/internal/config"
	"beckon/internal/control"
	"beckon/internal/store"
)

// hasFacts reports whether any listed group has a note.
func hasFacts(ctx context.Context, db store.Reader, settings *config.Settings) (bool, error) {
	for _, listed := range settings.Groups {
		group, err := control.StoredGroupID(ctx, db, listed)
		if err != nil {
			return false, err
		}
		notes, err := db.CountLessons(ctx, group, store.LessonNote)
		if err != nil {
			return false, err
		}
		if notes > 0 {
			return true, nil
		}
	}
	return false, nil
}
