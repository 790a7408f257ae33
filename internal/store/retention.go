package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// LastRetention is the retention under which a group was last listed. It reports false if it never was.
func (r Reader) LastRetention(ctx context.Context, group chat.GroupID) (time.Duration, bool, error) {
	seconds, found, err := queryOne(ctx, r, scanColumn[int64], `
		SELECT retention FROM groups WHERE id = $1 AND retention IS NOT NULL`, group)
	return time.Duration(seconds) * time.Second, found, err
}

// SetLastRetention records a listed group's retention, for the time when it is no longer listed.
func (tx *Tx) SetLastRetention(ctx context.Context, group chat.GroupID, retention time.Duration) error {
	return tx.exec(ctx, `UPDATE groups SET retention = $2 WHERE id = $1`, group, int64(retention/time.Second))
}

// PruneRecords drops the decisions, with their uses of tools, the albums' sizes and the finished outbox rows from
// before a time.
func (tx *Tx) PruneRecords(ctx context.Context, before time.Time) error {
	if err := tx.withdrawShownArguments(ctx, before); err != nil {
		return err
	}
	err := tx.execAll(ctx, []string{
		`DELETE FROM decisions WHERE decided_at < $1`,
		`DELETE FROM albums WHERE stored_at < $1`,
		`DELETE FROM outbox WHERE state <> 'waiting' AND created_at < $1`,
	}, millis(before))
	if err != nil {
		return err
	}
	if err := tx.prunePinsAndKeeps(ctx, before); err != nil {
		return err
	}
	if err := tx.pruneProposals(ctx); err != nil {
		return err
	}
	if err := tx.pruneResponses(ctx, before); err != nil {
		return err
	}
	if err := tx.pruneGaps(ctx, before); err != nil {
		return err
	}
	if err := tx.pruneDirectChats(ctx); err != nil {
		return err
	}
	if err := tx.pruneAnnouncementPosts(ctx); err != nil {
		return err
	}
	return tx.pruneSources(ctx)
}
