package store

import "context"

// AddGapPost records the numbers of the gaps that the queued post with this cause is about, so that an owner can reply
// to it. A report is the post that tells the owners of new gaps.
func (tx *Tx) AddGapPost(ctx context.Context, gaps []int64, cause string, isReport bool) error {
	for _, gap := range gaps {
		err := tx.exec(ctx, `
			INSERT INTO gap_posts (post_id, gap_id, is_report)
			SELECT external_id, $1, $3 FROM outbox WHERE cause = $2 ON CONFLICT DO NOTHING`, gap, cause, isReport)
		if err != nil {
			return err
		}
	}
	return nil
}

// GapsInPost returns the numbers that AddGapPost recorded for the post with this message ID.
func (r Reader) GapsInPost(ctx context.Context, post string) ([]int64, error) {
	return queryAll(ctx, r, scanColumn[int64], `SELECT gap_id FROM gap_posts WHERE post_id = $1 ORDER BY gap_id`, post)
}

// UnreportedGaps returns the numbers of the open gaps that are in no report, or only in one that was never sent.
func (r Reader) UnreportedGaps(ctx context.Context) ([]int64, error) {
	return queryAll(ctx, r, scanColumn[int64], `
		SELECT g.id FROM gaps g WHERE g.is_open = 1 AND NOT EXISTS (
			SELECT 1 FROM gap_posts p JOIN outbox o ON o.external_id = p.post_id
			WHERE p.gap_id = g.id AND p.is_report = 1 AND o.state IN ('waiting', 'sent'))`)
}
