package store

import "context"

// Scrubbing is what erasures have left in files.
type Scrubbing struct {
	// Erasures counts those whose text may still be in the write-ahead log.
	Erasures int
	// Posts are the IDs of the sent messages that the link must forget.
	Posts []string
}

func (tx *Tx) needScrub(ctx context.Context) error {
	return tx.exec(ctx, `UPDATE scrubbing SET erasures = erasures + 1`)
}

// Retract has the link forget a post that it has sent.
func (tx *Tx) Retract(ctx context.Context, post string) error {
	if err := tx.exec(ctx, `INSERT INTO retractions VALUES ($1) ON CONFLICT DO NOTHING`, post); err != nil {
		return err
	}
	return tx.needScrub(ctx)
}

// Unscrubbed returns what is still to be scrubbed.
func (r Reader) Unscrubbed(ctx context.Context) (Scrubbing, error) {
	erasures, err := value[int](ctx, r, `SELECT erasures FROM scrubbing`)
	if err != nil || erasures == 0 {
		return Scrubbing{}, err
	}
	posts, err := all(ctx, r, column[string], `SELECT post_id FROM retractions`)
	return Scrubbing{erasures, posts}, err
}

// MarkScrubbed takes off what Unscrubbed had returned before a scrub began.
func (tx *Tx) MarkScrubbed(ctx context.Context, done Scrubbing) error {
	for _, post := range done.Posts {
		if err := tx.exec(ctx, `DELETE FROM retractions WHERE post_id = $1`, post); err != nil {
			return err
		}
	}
	return tx.exec(ctx, `UPDATE scrubbing SET erasures = erasures - $1 WHERE erasures >= $1`, done.Erasures)
}
