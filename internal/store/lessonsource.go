package store

import "context"

// addLessonSources records a new lesson's request and its other sources.
func (tx *Tx) addLessonSources(ctx context.Context, l Lesson, sources []Message) error {
	traced, err := tx.traceSources(ctx, l.Words(), sources)
	if err != nil {
		return err
	}
	if l.Author.ID != 0 || l.Request != 0 {
		request := source{group: l.Group, author: l.Author.ID, message: l.Request, sent: l.Time}
		stored, found, err := tx.Message(ctx, l.Request)
		if err != nil {
			return err
		}
		if found {
			request.group = stored.Group
			request.sent = stored.Time
		}
		traced = append(traced, request)
	}
	for _, s := range traced {
		err := tx.exec(ctx, `
			INSERT INTO lesson_sources (lesson_id, group_id, member_id, message_id, sent_at)
			SELECT $1, $2, $3, $4, $5 WHERE NOT EXISTS (
				SELECT 1 FROM lesson_sources WHERE lesson_id = $1 AND member_id = $3 AND message_id = $4)`,
			l.ID, s.group, s.author, s.message, millis(s.sent))
		if err != nil {
			return err
		}
	}
	return nil
}

// CopyLessonSources is for a lesson that has words of another, and must come before the other is ended. The
// other's request and sources, expired ones too, become its sources as well.
func (tx *Tx) CopyLessonSources(ctx context.Context, from, to Lesson) error {
	return tx.exec(ctx, `
		INSERT INTO lesson_sources (lesson_id, group_id, member_id, message_id, sent_at)
		SELECT $2, group_id, member_id, message_id, sent_at FROM lesson_sources WHERE lesson_id = $1
		EXCEPT SELECT lesson_id, group_id, member_id, message_id, sent_at FROM lesson_sources WHERE lesson_id = $2`,
		from.ID, to.ID)
}

// LessonSources returns a lesson's request and its other sources, as far as they are still stored, oldest first.
func (r Reader) LessonSources(ctx context.Context, id int64) ([]Message, error) {
	return queryAll(ctx, r, scanMessage, selectMessage+`
		WHERE m.id IN (SELECT message_id FROM lesson_sources WHERE lesson_id = $1) ORDER BY m.sent_at, m.id`, id)
}

// AddLessonPost records that the queued post with this cause shows or repeats some lessons, which may just have
// ended. Our copies of the post are then erased when one of them is removed. They are erased with any of the lessons'
// sources too, even after the lesson has been replaced.
func (tx *Tx) AddLessonPost(ctx context.Context, lessons []Lesson, cause string) error {
	if len(lessons) == 0 {
		return nil
	}
	for _, l := range lessons {
		err := tx.exec(ctx, `
			INSERT INTO lesson_posts (lesson_id, post_id)
			SELECT $1, external_id FROM outbox WHERE cause = $2 ON CONFLICT DO NOTHING`, l.ID, cause)
		if err != nil {
			return err
		}
	}
	if err := tx.markLessonsConfirmed(ctx, cause); err != nil {
		return err
	}
	return tx.exec(ctx, `
		INSERT INTO post_sources (post_id, group_id, member_id, message_id, sent_at)
		SELECT DISTINCT p.post_id, s.group_id, s.member_id, s.message_id, s.sent_at
		FROM outbox o JOIN lesson_posts p ON p.post_id = o.external_id
			JOIN lesson_sources s ON s.lesson_id = p.lesson_id
		WHERE o.cause = $1`, cause)
}
