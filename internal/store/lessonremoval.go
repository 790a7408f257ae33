package store

import (
	"context"

	"beckon/internal/chat"
)

// LessonsMadeFrom returns the lessons that have a message as their request or as another source.
func (r Reader) LessonsMadeFrom(ctx context.Context, message chat.MessageID) ([]Lesson, error) {
	return queryAll(ctx, r, scanLesson, selectLesson+`
		WHERE l.id IN (SELECT lesson_id FROM lesson_sources WHERE message_id = $1) ORDER BY l.id`, message)
}

// RemoveLessonAndTell is RemoveLesson for a lesson that has lost a source. It records that the author must be told.
func (tx *Tx) RemoveLessonAndTell(ctx context.Context, l Lesson) error {
	err := tx.exec(ctx, `
		INSERT INTO removals (group_id, member_id, reminder_id, lesson_id, lesson_kind, language,
			under_id, under_lid, under_phone)
		SELECT group_id, member_id, 0, id, kind, language, under_id, under_lid, under_phone FROM lessons
		WHERE id = $1 AND member_id IS NOT NULL`, l.ID)
	if err != nil {
		return err
	}
	return tx.RemoveLesson(ctx, l)
}

// removeLessonsMadeFrom is the part of removeWhatRepeats that is about lessons.
func (tx *Tx) removeLessonsMadeFrom(ctx context.Context, m Message, deleter chat.MemberID) error {
	lessons, err := tx.LessonsMadeFrom(ctx, m.ID)
	if err != nil {
		return err
	}
	for _, l := range lessons {
		if l.Request == m.ID && l.Author.ID == deleter {
			err = tx.RemoveLesson(ctx, l)
		} else {
			err = tx.RemoveLessonAndTell(ctx, l)
		}
		if err != nil {
			return err
		}
	}
	return tx.exec(ctx, `DELETE FROM lesson_sources WHERE message_id = $1`, m.ID)
}

// LessonsToForget returns the lessons that Forget would remove now, for a member or for Anyone.
func (r Reader) LessonsToForget(ctx context.Context, group chat.GroupID, member chat.MemberID) ([]Lesson, error) {
	return queryAll(ctx, r, scanLesson, selectLesson+`
		WHERE l.group_id = $1 AND $2 = 0
			OR l.id IN (SELECT lesson_id FROM lesson_sources WHERE group_id = $1 AND $2 IN (0, member_id))
		ORDER BY l.id`, group, member)
}

// forgetAllLessons is for a whole group that is forgotten. It also reaches the lessons that have no source.
func (tx *Tx) forgetAllLessons(ctx context.Context, group chat.GroupID) error {
	lessons, err := queryAll(ctx, tx.Reader, scanLesson, selectLesson+`WHERE l.group_id = $1`, group)
	if err != nil {
		return err
	}
	for _, l := range lessons {
		if err := tx.RemoveLesson(ctx, l); err != nil {
			return err
		}
	}
	return nil
}

// forgetLessons removes the lessons that a forgotten member taught, or that were made from their messages. The member
// is told of none of it.
func (tx *Tx) forgetLessons(ctx context.Context, f forgetting) error {
	args := []any{f.group, f.member, millis(f.before), f.through}
	lessons, err := queryAll(ctx, tx.Reader, scanLesson, selectLesson+`
		WHERE l.id IN (SELECT lesson_id FROM lesson_sources WHERE `+coversSource+`) ORDER BY l.id`, args...)
	if err != nil {
		return err
	}
	for _, l := range lessons {
		if f.member == l.Author.ID {
			err = tx.RemoveLesson(ctx, l)
		} else {
			err = tx.RemoveLessonAndTell(ctx, l)
		}
		if err != nil {
			return err
		}
	}
	return tx.exec(ctx, `DELETE FROM lesson_sources WHERE `+coversSource, args...)
}
