package answer

import (
	"context"

	"beckon/internal/checklist"
	"beckon/internal/store"
)

// repeatedLessons returns those of the shown lessons whose text a model's answer repeats.
func repeatedLessons(text string, shown []store.Lesson) []store.Lesson {
	var items, repeated []store.Lesson
	for _, l := range shown {
		if l.Kind == store.LessonItem {
			items = append(items, l)
		} else if repeatsText(text, l.Text) {
			repeated = append(repeated, l)
		}
	}
	return append(repeated, checklist.Repeated(text, items)...)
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
