package control

import (
	"context"
	"fmt"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
)

// LessonCounts counts lessons by their kind.
type LessonCounts struct{ Notes, Items, Documents int }

// IsZero reports whether there is no lesson of any kind.
func (c LessonCounts) IsZero() bool { return c == LessonCounts{} }

func (c LessonCounts) String() string {
	return fmt.Sprintf("notes: %d, items on lists: %d, documents: %d", c.Notes, c.Items, c.Documents)
}

// CountLessonsToForget counts what would go with the messages of a member, or of store.Anyone.
func CountLessonsToForget(
	ctx context.Context, db store.Reader, group chat.GroupID, member chat.MemberID,
) (LessonCounts, error) {
	lessons, err := db.LessonsToForget(ctx, group, member)
	if err != nil {
		return LessonCounts{}, err
	}
	var counts LessonCounts
	for _, l := range lessons {
		switch l.Kind {
		case store.LessonNote:
			counts.Notes++
		case store.LessonItem:
			counts.Items++
		case store.LessonDocument:
			counts.Documents++
		}
	}
	return counts, nil
}

// Forget marks all that a member, or store.Anyone, has written in a group. The janitor then erases and scrubs it.
func Forget(ctx context.Context, tx *store.Tx, group config.Group, member chat.MemberID) error {
	id, err := ensureGroupID(ctx, tx, &group)
	if err != nil {
		return err
	}
	return tx.Forget(ctx, id, member, tx.Now())
}
