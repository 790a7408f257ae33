package store

import (
	"context"
	"time"
)

// creation tells one lesson or reminder from all others, in any database.
type creation struct {
	number int64
	time   time.Time
}

func scanCreation(row scanner) (creation, error) {
	var c creation
	err := row.Scan(&c.number, timeOf(&c.time))
	return c, err
}

func (r Reader) lessonCreatedAs(ctx context.Context, c creation) (Lesson, bool, error) {
	return queryOne(ctx, r, scanLesson, selectLesson+`WHERE l.id = $1 AND l.created_at = $2`, c.number, millis(c.time))
}

func (r Reader) reminderCreatedAs(ctx context.Context, c creation) (Reminder, bool, error) {
	return queryOne(ctx, r, scanReminder, selectReminder+`
		WHERE r.id = $1 AND r.created_at = $2`, c.number, millis(c.time))
}

// carryLessonEndings ends the lessons that have ended since. The posts that went with them are among the deletions.
func (c *carryOver) carryLessonEndings(ctx context.Context) error {
	return c.carryEndingsOf(ctx, "lesson", c.endLesson)
}

func (c *carryOver) carryReminderEndings(ctx context.Context) error {
	return c.carryEndingsOf(ctx, "reminder", c.endReminder)
}

func (c *carryOver) carryEndingsOf(ctx context.Context, kind string, end func(context.Context, creation) error) error {
	endings, err := queryAll(ctx, c.present, scanCreation, `
		SELECT number, created_at FROM endings WHERE kind = $1`, kind)
	if err != nil {
		return err
	}
	for _, ended := range endings {
		if err := end(ctx, ended); err != nil {
			return err
		}
		err := c.tx.exec(ctx, `
			INSERT INTO endings (kind, number, created_at) VALUES ($1, $2, $3) ON CONFLICT DO NOTHING`,
			kind, ended.number, millis(ended.time))
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *carryOver) endLesson(ctx context.Context, ended creation) error {
	lesson, found, err := c.tx.lessonCreatedAs(ctx, ended)
	if err != nil {
		return err
	}
	if !found {
		return nil
	}
	isRetitled, err := c.isRetitledAnswer(ctx, lesson)
	if err != nil {
		return err
	}
	if isRetitled {
		return nil
	}
	c.endedLessons = append(c.endedLessons, lesson)
	return c.tx.EndLesson(ctx, lesson)
}

// isRetitledAnswer reports whether an answer to a gap lives on under another title, because its question was erased.
// It will do so in the backup too.
func (c *carryOver) isRetitledAnswer(ctx context.Context, lesson Lesson) (bool, error) {
	answersGap, err := queryValue[bool](ctx, c.tx.Reader, `
		SELECT EXISTS (SELECT 1 FROM gaps WHERE note_id = $1)`, lesson.ID)
	if err != nil {
		return false, err
	}
	if !answersGap {
		return false, nil
	}
	return queryValue[bool](ctx, c.present, `
		SELECT EXISTS (SELECT 1 FROM lessons WHERE kind = 'note' AND created_at = $1 AND text = $2)`,
		millis(lesson.Time), lesson.Text)
}

func (c *carryOver) endReminder(ctx context.Context, ended creation) error {
	reminder, found, err := c.tx.reminderCreatedAs(ctx, ended)
	if err != nil {
		return err
	}
	if !found {
		return nil
	}
	_, err = c.tx.CancelReminder(ctx, reminder.ID)
	return err
}

// carryReminderChanges gives the reminders that are still pending their present subject and time. So one that
// repeats is not posted again for a time that has been dealt with.
func (c *carryOver) carryReminderChanges(ctx context.Context) error {
	if c.lineage == LineageEarlier {
		return nil
	}
	pending, err := queryAll(ctx, c.tx.Reader, scanCreation, `SELECT id, created_at FROM reminders`)
	if err != nil {
		return err
	}
	for _, created := range pending {
		present, found, err := c.present.reminderCreatedAs(ctx, created)
		if err != nil {
			return err
		}
		if !found {
			continue
		}
		if err := c.tx.UpdateReminder(ctx, present); err != nil {
			return err
		}
	}
	return nil
}

// removeWhatMissedEdit removes the lessons and reminders that were made from an edited message, unless the present
// database has them. Only there have they been checked against the new text.
func (c *carryOver) removeWhatMissedEdit(ctx context.Context, m Message) error {
	lessons, err := c.tx.LessonsMadeFrom(ctx, m.ID)
	if err != nil {
		return err
	}
	for _, lesson := range lessons {
		_, isPresent, err := c.present.lessonCreatedAs(ctx, creation{lesson.ID, lesson.Time})
		if err != nil {
			return err
		}
		if isPresent {
			continue
		}
		if err := c.tx.RemoveLesson(ctx, lesson); err != nil {
			return err
		}
	}
	reminders, err := queryAll(ctx, c.tx.Reader, scanCreation, `
		SELECT id, created_at FROM reminders
		WHERE message_id = $1 OR id IN (SELECT reminder_id FROM reminder_sources WHERE message_id = $1)`, m.ID)
	if err != nil {
		return err
	}
	for _, created := range reminders {
		present, isPresent, err := c.present.reminderCreatedAs(ctx, created)
		if err != nil {
			return err
		}
		if isPresent {
			// Even an earlier database's subject is taken here, since the backup's may have the old text.
			err = c.tx.UpdateReminder(ctx, present)
		} else {
			err = c.tx.eraseReminder(ctx, Reminder{ID: created.number, Group: m.Group})
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// carryGroupForgetting removes what a group had been taught before all of it was forgotten, even if the present
// database never held that.
func (g groupCarryOver) carryGroupForgetting(ctx context.Context) error {
	forgotten, err := g.whenWhollyForgotten(ctx)
	if err != nil {
		return err
	}
	raised, err := g.tx.execAndCount(ctx, `
		UPDATE groups SET forgotten_at = $2 WHERE id = $1 AND forgotten_at < $2`, g.group, millis(forgotten))
	if err != nil {
		return err
	}
	if raised == 0 {
		return nil
	}
	lessons, err := queryAll(ctx, g.tx.Reader, scanLesson, selectLesson+`
		WHERE l.group_id = $1 AND l.created_at <= $2`, g.group, millis(forgotten))
	if err != nil {
		return err
	}
	for _, lesson := range lessons {
		if err := g.tx.RemoveLesson(ctx, lesson); err != nil {
			return err
		}
	}
	return g.tx.forgetVotesAndReminders(ctx, forgetting{group: g.group, member: Anyone, before: forgotten})
}

// whenWhollyForgotten returns when the present database last forgot all of the group, or the zero time.
func (g groupCarryOver) whenWhollyForgotten(ctx context.Context) (time.Time, error) {
	forgotten, _, err := queryOne(ctx, g.present, scanTime, `
		SELECT forgotten_at FROM groups WHERE id = $1`, g.presentGroup)
	return forgotten, err
}
