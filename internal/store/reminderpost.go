package store

import (
	"context"

	"beckon/internal/chat"
)

// AddReminderPost records that the queued post with this cause holds a reminder's words.
func (tx *Tx) AddReminderPost(ctx context.Context, r Reminder, cause string) error {
	return tx.exec(ctx, `
		INSERT INTO reminder_posts (group_id, member_id, message_id, post_id)
		SELECT $1, $2, $3, external_id FROM outbox WHERE cause = $4`, r.Group, r.Member.ID, r.Message, cause)
}

// EraseReminderPosts erases the posts that hold the words of the reminder which a message asked for.
func (tx *Tx) EraseReminderPosts(ctx context.Context, m Message) error {
	posts, err := queryAll(ctx, tx.Reader, scanColumn[string], `
		DELETE FROM reminder_posts WHERE message_id = $1 RETURNING post_id`, m.ID)
	if err != nil {
		return err
	}
	return tx.erasePosts(ctx, m.Group, posts)
}

// forgetReminders erases the reminders of a member, or of Anyone, and the posts that hold their words.
func (tx *Tx) forgetReminders(ctx context.Context, group chat.GroupID, member chat.MemberID) error {
	err := tx.exec(ctx, `DELETE FROM reminders WHERE group_id = $1 AND $2 IN (0, member_id)`, group, member)
	if err != nil {
		return err
	}
	posts, err := queryAll(ctx, tx.Reader, scanColumn[string], `
		DELETE FROM reminder_posts WHERE group_id = $1 AND $2 IN (0, member_id) RETURNING post_id`, group, member)
	if err != nil {
		return err
	}
	return tx.erasePosts(ctx, group, posts)
}

// erasePosts keeps posts from being sent, and erases our copies of those that were.
func (tx *Tx) erasePosts(ctx context.Context, group chat.GroupID, posts []string) error {
	for _, post := range posts {
		if err := tx.dropWaitingPost(ctx, post); err != nil {
			return err
		}
		if err := tx.eraseCopiesOfPost(ctx, group, post); err != nil {
			return err
		}
	}
	return nil
}

// pruneReminderPosts drops the records of posts that are no longer in the outbox or in the history.
func (tx *Tx) pruneReminderPosts(ctx context.Context) error {
	return tx.exec(ctx, `
		DELETE FROM reminder_posts
		WHERE NOT EXISTS (SELECT 1 FROM outbox WHERE external_id = reminder_posts.post_id)
			AND NOT EXISTS (SELECT 1 FROM messages m
				WHERE m.group_id = reminder_posts.group_id AND m.external_id = reminder_posts.post_id)`)
}
