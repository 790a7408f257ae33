package store

import (
	"context"

	"beckon/internal/chat"
	"beckon/internal/phrase"
)

// Removal is a reminder, a poll or a lesson that went with one of its sources, and whose asker has yet to be told.
// It holds none of the words.
type Removal struct {
	ID     int64
	Group  chat.GroupID
	Member Member
	// Reminder is a reminder's number, and Lesson a lesson's. Both are zero for a poll.
	Reminder   int64
	Lesson     int64
	LessonKind LessonKind
	Lang       phrase.Lang
	Under      chat.Ref
}

// Removals returns the removals that members have yet to be told of, oldest first.
func (r Reader) Removals(ctx context.Context) ([]Removal, error) {
	scan := func(row scanner) (Removal, error) {
		var removal Removal
		err := row.Scan(&removal.ID, &removal.Group, &removal.Member.ID, &removal.Member.Name, &removal.Reminder,
			&removal.Lesson, &removal.LessonKind, &removal.Lang,
			&removal.Under.ID, &removal.Under.Author.LID, &removal.Under.Author.Phone)
		return removal, err
	}
	return queryAll(ctx, r, scan, `
		SELECT r.id, r.group_id, p.id, p.name, r.reminder_id, r.lesson_id, r.lesson_kind, r.language,
			r.under_id, r.under_lid, r.under_phone
		FROM removals r JOIN members p ON p.id = r.member_id ORDER BY r.id`)
}

// EndRemoval records that the member is being told. It reports false if there is nothing to tell any more.
func (tx *Tx) EndRemoval(ctx context.Context, id int64) (bool, error) {
	ended, err := tx.execAndCount(ctx, `DELETE FROM removals WHERE id = $1`, id)
	return ended > 0, err
}

// RemoveReminder erases a reminder and every post that shows it, and records that whoever set it must be told.
func (tx *Tx) RemoveReminder(ctx context.Context, r Reminder) error {
	err := tx.exec(ctx, `
		INSERT INTO removals (group_id, member_id, reminder_id, language, under_id, under_lid, under_phone)
		SELECT group_id, member_id, id, language, under_id, under_lid, under_phone FROM reminders
		WHERE id = $1 AND member_id IS NOT NULL`, r.ID)
	if err != nil {
		return err
	}
	return tx.eraseReminder(ctx, r)
}

// eraseReminder erases a reminder and every post that shows it.
func (tx *Tx) eraseReminder(ctx context.Context, r Reminder) error {
	if _, err := tx.CancelReminder(ctx, r.ID); err != nil {
		return err
	}
	if err := tx.ClearReminderSources(ctx, r.ID); err != nil {
		return err
	}
	return tx.removePostsFoundBy(ctx, r.Group, `SELECT post_id FROM reminder_posts WHERE reminder_id = $1`, r.ID)
}

// RemovePost keeps a post from being sent, or erases our copies of it. For a poll that takes the votes too, and
// records that whoever asked for it must be told. The post may be in another chat than the likely group.
func (tx *Tx) RemovePost(ctx context.Context, likely chat.GroupID, post string) error {
	group, err := tx.groupOfPost(ctx, post, likely)
	if err != nil {
		return err
	}
	// No one is told of a poll that has already gone in another way.
	err = tx.exec(ctx, `
		INSERT INTO removals (group_id, member_id, reminder_id, language, under_id, under_lid, under_phone)
		SELECT group_id, member_id, 0, language, under_id, under_lid, under_phone FROM poll_askers
		WHERE post_id = $2 AND (EXISTS (SELECT 1 FROM outbox WHERE external_id = $2 AND state = 'waiting')
			OR EXISTS (SELECT 1 FROM messages WHERE group_id = $1 AND external_id = $2))`, group, post)
	if err != nil {
		return err
	}
	if err := tx.dropWaitingPost(ctx, post); err != nil {
		return err
	}
	err = tx.execAll(ctx, []string{
		`DELETE FROM poll_askers WHERE post_id = $1`,
		`DELETE FROM post_sources WHERE post_id = $1`,
		`DELETE FROM reminder_posts WHERE post_id = $1`,
		`DELETE FROM lesson_posts WHERE post_id = $1`,
	}, post)
	if err != nil {
		return err
	}
	err = tx.execAll(ctx, []string{
		// Votes can arrive before their poll is stored.
		`DELETE FROM votes WHERE group_id = $1 AND poll_id = $2`,
		`DELETE FROM responses WHERE group_id = $1 AND target_id = $2`,
	}, group, post)
	if err != nil {
		return err
	}
	if err := tx.markScrubDue(ctx); err != nil {
		return err
	}
	return tx.eraseCopiesOfPost(ctx, group, post)
}

// removePostsFoundBy removes the posts whose IDs a query returns.
func (tx *Tx) removePostsFoundBy(ctx context.Context, group chat.GroupID, query string, args ...any) error {
	posts, err := queryAll(ctx, tx.Reader, scanColumn[string], query, args...)
	if err != nil {
		return err
	}
	for _, post := range posts {
		if err := tx.RemovePost(ctx, group, post); err != nil {
			return err
		}
	}
	return nil
}

// removeWhatRepeats removes the lessons, reminders and polls that were made from a message which is taken back. It
// isn't called for a message that only expires. The deleter isn't told of what their own request asked for.
func (tx *Tx) removeWhatRepeats(ctx context.Context, m Message, deleter chat.MemberID) error {
	if err := tx.removeLessonsMadeFrom(ctx, m, deleter); err != nil {
		return err
	}
	reminders, err := queryAll(ctx, tx.Reader, scanReminder, selectReminder+`
		WHERE r.message_id = $1 OR r.id IN (SELECT reminder_id FROM reminder_sources WHERE message_id = $1)
		ORDER BY r.id`, m.ID)
	if err != nil {
		return err
	}
	for _, r := range reminders {
		if r.Message == m.ID && r.Member.ID == deleter {
			err = tx.eraseReminder(ctx, r)
		} else {
			err = tx.RemoveReminder(ctx, r)
		}
		if err != nil {
			return err
		}
	}
	if err := tx.exec(ctx, `DELETE FROM reminder_sources WHERE message_id = $1`, m.ID); err != nil {
		return err
	}
	return tx.removePostsFoundBy(ctx, m.Group, `
		SELECT post_id FROM reminder_posts WHERE message_id = $1
		UNION SELECT post_id FROM post_sources WHERE message_id = $1`, m.ID)
}

// coversSource is the condition that a forgetting covers a row of sources. Its arguments are the forgetting's fields.
const coversSource = `group_id = $1 AND $2 IN (0, member_id) AND (sent_at < $3 OR message_id BETWEEN 1 AND $4)`

// forgetRemindersAndPolls removes the reminders that a forgotten member set or that are for them, the reminders and
// polls that were made from their messages, and the posts that show any of these. The member is told of none of it.
func (tx *Tx) forgetRemindersAndPolls(ctx context.Context, f forgetting) error {
	const coversRequest = `(` + requestTime + ` < $3 OR r.message_id <= $4)`
	args := []any{f.group, f.member, millis(f.before), f.through}
	reminders, err := queryAll(ctx, tx.Reader, scanReminder, selectReminder+`
		WHERE r.group_id = $1 AND $2 IN (0, r.member_id, r.for_member_id) AND `+coversRequest+`
			OR r.id IN (SELECT reminder_id FROM reminder_sources WHERE `+coversSource+`)
		ORDER BY r.id`, args...)
	if err != nil {
		return err
	}
	for _, r := range reminders {
		// Another group's reminder may have been made from this group's announcement.
		if f.member == r.Member.ID || f.member == Anyone && r.Group == f.group {
			err = tx.eraseReminder(ctx, r)
		} else {
			err = tx.RemoveReminder(ctx, r)
		}
		if err != nil {
			return err
		}
	}
	if err := tx.exec(ctx, `DELETE FROM reminder_sources WHERE `+coversSource, args...); err != nil {
		return err
	}
	// The member's own polls are stored as their messages, and are erased with those.
	err = tx.exec(ctx, `
		DELETE FROM poll_askers WHERE group_id = $1 AND $2 IN (0, member_id)
			AND NOT EXISTS (SELECT 1 FROM outbox WHERE external_id = poll_askers.post_id AND created_at >= $3)`,
		f.group, f.member, millis(f.before))
	if err != nil {
		return err
	}
	return tx.removePostsFoundBy(ctx, f.group, `
		SELECT post_id FROM reminder_posts r WHERE group_id = $1 AND $2 IN (0, member_id) AND `+coversRequest+`
		UNION SELECT post_id FROM post_sources WHERE `+coversSource, args...)
}
