package store

import "context"

// AddReminderPost records that the queued post with this cause shows a reminder, which may just have ended. Our
// copies of the post are then erased with the reminder's request or any of its present sources, and when the
// member whom it is for is forgotten.
func (tx *Tx) AddReminderPost(ctx context.Context, r Reminder, cause string) error {
	err := tx.exec(ctx, `
		INSERT INTO reminder_posts (reminder_id, group_id, member_id, message_id, post_id)
		SELECT $1, $2, $3, $4, external_id FROM outbox WHERE cause = $5`, r.ID, r.Group, r.Member.ID, r.Message, cause)
	if err != nil {
		return err
	}
	if _, err := tx.MarkConfirmed(ctx, r.ID); err != nil {
		return err
	}
	if r.For.ID != 0 {
		if err := tx.addPostSource(ctx, cause, source{group: r.Group, author: r.For.ID, sent: tx.Now()}); err != nil {
			return err
		}
	}
	return tx.exec(ctx, `
		INSERT INTO post_sources (post_id, group_id, member_id, message_id, sent_at)
		SELECT o.external_id, s.group_id, s.member_id, s.message_id, s.sent_at
		FROM reminder_sources s CROSS JOIN outbox o WHERE s.reminder_id = $1 AND o.cause = $2`, r.ID, cause)
}

// EraseReminderPosts erases the posts that hold the words of the reminders which a message asked for.
func (tx *Tx) EraseReminderPosts(ctx context.Context, m Message) error {
	return tx.removePostsFoundBy(ctx, m.Group, `SELECT post_id FROM reminder_posts WHERE message_id = $1`, m.ID)
}
