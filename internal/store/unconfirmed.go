package store

import "context"

// markUnconfirmed is called before a post is dropped. If it was to confirm reminders or lessons, those that stay
// still need that.
func (tx *Tx) markUnconfirmed(ctx context.Context, post string) error {
	err := tx.exec(ctx, `
		UPDATE lessons SET unconfirmed = 1 WHERE confirmed_by = $1 AND member_id IS NOT NULL AND EXISTS (
			SELECT 1 FROM outbox WHERE external_id = $1 AND kind = 'confirmation' AND state = 'waiting')`, post)
	if err != nil {
		return err
	}
	return tx.exec(ctx, `
		UPDATE reminders SET unconfirmed = 1 WHERE id IN (
			SELECT reminder_id FROM reminder_posts JOIN outbox ON external_id = post_id
			WHERE post_id = $1 AND kind = 'confirmation' AND state = 'waiting'
			EXCEPT SELECT reminder_id FROM proposals WHERE post_id = $1)`, post)
}

// UnconfirmedReminders returns the reminders whose confirmation was dropped, and that no post has shown since.
func (r Reader) UnconfirmedReminders(ctx context.Context) ([]Reminder, error) {
	return queryAll(ctx, r, scanReminder, selectReminder+`WHERE r.unconfirmed = 1 ORDER BY r.id`)
}

// MarkConfirmed records that a post shows a reminder. It reports whether the reminder was waiting for that.
func (tx *Tx) MarkConfirmed(ctx context.Context, id int64) (bool, error) {
	marked, err := tx.execAndCount(ctx, `UPDATE reminders SET unconfirmed = 0 WHERE id = $1 AND unconfirmed = 1`, id)
	return marked > 0, err
}

// UnconfirmedLessons returns the first lesson of each confirmation that was dropped, among those that no post has
// shown since.
func (r Reader) UnconfirmedLessons(ctx context.Context) ([]Lesson, error) {
	return queryAll(ctx, r, scanLesson, selectLesson+`
		WHERE l.id IN (SELECT MIN(id) FROM lessons WHERE unconfirmed = 1 GROUP BY confirmed_by) ORDER BY l.id`)
}

// UnconfirmedWith returns the lessons that lost their confirmation with this one, which is among them. It returns
// none if this one has gone, or a post has shown it since.
func (r Reader) UnconfirmedWith(ctx context.Context, l Lesson) ([]Lesson, error) {
	return queryAll(ctx, r, scanLesson, selectLesson+`
		WHERE l.unconfirmed = 1
			AND l.confirmed_by IN (SELECT confirmed_by FROM lessons WHERE id = $1 AND unconfirmed = 1)
		ORDER BY l.id`, l.ID)
}

// markLessonsConfirmed makes the post with this cause the confirmation of the lessons that it shows, if they need one.
func (tx *Tx) markLessonsConfirmed(ctx context.Context, cause string) error {
	return tx.exec(ctx, `
		UPDATE lessons SET confirmed_by = (SELECT external_id FROM outbox WHERE cause = $1), unconfirmed = 0
		WHERE (confirmed_by = '' OR unconfirmed = 1) AND id IN (
			SELECT lesson_id FROM outbox JOIN lesson_posts ON post_id = external_id WHERE cause = $1)`, cause)
}
