package store

import (
	"context"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/clock"
)

// AnnouncementsAround returns the announcements before and after one, each list with the nearest first.
func (r Reader) AnnouncementsAround(ctx context.Context, m Message, reach Reach) (before, after []Message, err error) {
	read := func(comparison, order string, limit int) ([]Message, error) {
		var args arguments
		scope := Scope{Group: m.Group, OnlyAnnouncements: true}
		query := selectMessage + `WHERE m.group_id = ` + args.add(m.Group) + ` AND ` + scope.check(&args) + `
			AND (m.sent_at, m.id) ` + comparison + ` (` + args.add(millis(m.Time)) + `, ` + args.add(m.ID) + `)
			ORDER BY m.sent_at ` + order + `, m.id ` + order + args.limit(limit)
		return queryAll(ctx, r, scanMessage, query, args...)
	}
	if before, err = read(`<`, `DESC`, reach.Before); err != nil {
		return nil, nil, err
	}
	if after, err = read(`>`, `ASC`, reach.After); err != nil {
		return nil, nil, err
	}
	return before, after, nil
}

// Readership is a group that has drawn on the messages of an announcement group, the source.
type Readership struct {
	Reader, Source chat.GroupID
}

// AddAnnouncementPost records that the post which was just queued under this cause repeats announcements, if any of
// the messages that it repeats is one.
func (tx *Tx) AddAnnouncementPost(ctx context.Context, r Readership, cause string, repeats []Message) error {
	if !slices.ContainsFunc(repeats, func(m Message) bool { return m.Group == r.Source }) {
		return nil
	}
	return tx.exec(ctx, `
		INSERT INTO announcement_posts (reader_id, source_id, post_id)
		SELECT $1, $2, external_id FROM outbox WHERE cause = $3 ON CONFLICT DO NOTHING`, r.Reader, r.Source, cause)
}

// Readerships returns those that have posts which repeat announcements, for one reader or for AllGroups.
func (r Reader) Readerships(ctx context.Context, reader chat.GroupID) ([]Readership, error) {
	scan := func(row scanner) (Readership, error) {
		var readership Readership
		err := row.Scan(&readership.Reader, &readership.Source)
		return readership, err
	}
	return queryAll(ctx, r, scan, `
		SELECT DISTINCT reader_id, source_id FROM announcement_posts WHERE $1 IN (0, reader_id)`, reader)
}

// EraseAnnouncementPosts erases our copies of a batch of the posts that repeat announcements, and keeps those that
// wait from being sent. The readership ends with the last of them.
func (tx *Tx) EraseAnnouncementPosts(ctx context.Context, r Readership) error {
	elapsed := clock.Stopwatch()
	posts, err := queryAll(ctx, tx.Reader, scanColumn[string], `
		SELECT post_id FROM announcement_posts WHERE reader_id = $1 AND source_id = $2 LIMIT CAST($3 AS BIGINT)`,
		r.Reader, r.Source, eraseBatchSize)
	if err != nil {
		return err
	}
	for i, post := range posts {
		if i > 0 && elapsed() > eraseBatchTime {
			return nil
		}
		if err := tx.RemovePost(ctx, r.Reader, post); err != nil {
			return err
		}
		err := tx.exec(ctx, `DELETE FROM announcement_posts WHERE reader_id = $1 AND source_id = $2 AND post_id = $3`,
			r.Reader, r.Source, post)
		if err != nil {
			return err
		}
	}
	return nil
}

// dropWaitingAnnouncementPosts keeps the answers that repeat an announcement from being sent, as it is about to be
// edited. In its own chat an answer may still go, since the edit can be seen there.
func (tx *Tx) dropWaitingAnnouncementPosts(ctx context.Context, m Message) error {
	posts, err := queryAll(ctx, tx.Reader, scanColumn[string], `
		SELECT e.post_id FROM echoes e JOIN announcement_posts p ON p.post_id = e.post_id
		WHERE e.message_id = $1 AND p.source_id = $2`, m.ID, m.Group)
	if err != nil {
		return err
	}
	for _, post := range posts {
		if err := tx.dropWaitingPost(ctx, post); err != nil {
			return err
		}
	}
	return nil
}

// pruneAnnouncementPosts drops the records of posts whose announcements have all been erased.
func (tx *Tx) pruneAnnouncementPosts(ctx context.Context) error {
	return tx.exec(ctx, `
		DELETE FROM announcement_posts AS p WHERE NOT EXISTS (SELECT 1 FROM echoes e WHERE e.post_id = p.post_id)`)
}
