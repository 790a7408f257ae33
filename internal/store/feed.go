package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// FeedCount is how many of the phone's posts had one outcome, and when the last did.
type FeedCount struct {
	Outcome chat.Reason
	Count   int
	Last    time.Time
}

// CountNotifications records the outcome of some of the phone's posts.
func (tx *Tx) CountNotifications(ctx context.Context, outcome chat.Reason, count int, now time.Time) error {
	return tx.exec(ctx, `INSERT INTO feed VALUES ($1, $2, $3) ON CONFLICT (outcome) DO UPDATE SET posts = feed.posts + $2, last_at = $3`,
		outcome, count, millis(now))
}

// Feed returns each outcome that has occurred, the latest first.
func (r Reader) Feed(ctx context.Context) ([]FeedCount, error) {
	return queryAll(ctx, r, func(row scanner) (FeedCount, error) {
		var c FeedCount
		err := row.Scan(&c.Outcome, &c.Count, timeOf(&c.Last))
		return c, err
	}, `SELECT outcome, posts, last_at FROM feed ORDER BY last_at DESC`)
}

// OwnMessagesSince returns what the bot has said in a group since a time.
func (r Reader) OwnMessagesSince(ctx context.Context, group chat.GroupID, since time.Time) ([]Message, error) {
	return queryAll(ctx, r, scanMessage, selectMessage+`WHERE m.member_id IS NULL AND m.group_id = $1 AND m.sent_at >= $2`, group, millis(since))
}
