package store

import (
	"context"
	"time"
)

// RaiseWarning records that the owner is told of a topic, and reports false if they already were.
func (tx *Tx) RaiseWarning(ctx context.Context, topic string, now time.Time) (bool, error) {
	added, err := tx.execAndCount(ctx, `INSERT INTO warnings (topic, raised_at) VALUES ($1, $2) ON CONFLICT DO NOTHING`,
		topic, millis(now))
	return added > 0, err
}

// ClearWarnings lets the topics with this prefix be raised again, if they were raised before a time.
func (tx *Tx) ClearWarnings(ctx context.Context, prefix string, before time.Time) error {
	return tx.exec(ctx, `DELETE FROM warnings WHERE topic LIKE $1 || '%' AND raised_at <= $2`, prefix, millis(before))
}

// HasWarningAfter reports whether a topic was raised after a time, and has not been cleared.
func (r Reader) HasWarningAfter(ctx context.Context, topic string, after time.Time) (bool, error) {
	return queryValue[bool](ctx, r, `SELECT EXISTS (SELECT 1 FROM warnings WHERE topic = $1 AND raised_at > $2)`,
		topic, millis(after))
}
