package answer

import (
	"context"
	"slices"

	"beckon/internal/store"
)

// repeatedLessons returns those of the shown lessons whose text a model's answer repeats.
func repeatedLessons(text string, shown []store.Lesson) []store.Lesson {
	return slices.DeleteFunc(slices.Clone(shown), func(l store.Lesson) bool { return !repeatsText(text, l.Text) })
}

// checkLessonsKept returns errChanged if one of the lessons has gone since it was read. A lesson never changes, so
// that covers one that was replaced.
func checkLessonsKept(ctx context.Context, db store.Reader, lessons []store.Lesson) error {
	for _, read := range lessons {
		_, found, err := db.Lesson(ctx, read.ID)
		if err != nil {
			return err
		}
		if !found {
			return errChanged
		}
	}
	return nil
}
