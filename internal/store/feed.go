package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// FeedCount is how many of the phone's notifications had one outcome, and when the last did.
type FeedCount struct {
	Outcome chat.Reason
	Count   int
	Last    time.Time
}

// CountNotifications records the outcome of some of the phone's notifications.
func (tx *Tx) CountNotifications(ctx context.Context, outcome chat.Reason, count int, now time.Time) error {
	return tx.exec(ctx, `
		INSERT INTO feed (outcome, posts, last_at) VALUES ($1, $2, $3)
		ON CONFLICT (outcome) DO UPDATE SET posts = feed.posts + $2, last_at = $3`,
		outcome, count, millis(now))
}

// Feed returns the count of notifications for each outcome that has occurred, the latest first.
func (r Reader) Feed(ctx context.Context) ([]FeedCount, error) {
	scan := func(row scanner) (FeedCount, error) {
		var c FeedCount
		err := row.Scan(&c.Outcome, &c.Count, timeOf(&c.Last))
		return c, err
	}
	return queryAll(ctx, r, scan, `
		SELECT outcome, posts, last_at FROM feed ORDER BY last_at DESC`)
}
