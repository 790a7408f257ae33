package store

import (
	"context"
	"time"

	"beckon/internal/chat"
)

// Neighbour is what ranking needs of a message that is near a hit, or is the hit.
type Neighbour struct {
	Hit, ID, Quoted chat.MessageID
	Sender          chat.MemberID
	Time            time.Time
	Text            string
}

// Reach is how many messages before and after a hit are read.
type Reach struct{ Before, After int }

// Surroundings returns each hit with the messages within reach of it, the one that it quotes and
// the first that quote it. They come in no order, and only if they are in the scope and aren't calls.
func (r Reader) Surroundings(
	ctx context.Context, scope Scope, hits []chat.MessageID, reach Reach,
) ([]Neighbour, error) {
	scan := func(row scanner) (Neighbour, error) {
		var n Neighbour
		err := row.Scan(&n.Hit, &n.ID, &n.Quoted, &n.Sender, timeOf(&n.Time), &n.Text)
		return n, err
	}
	args := argumentsAfterIDs()
	group, before, after := args.add(scope.Group), args.limit(reach.Before), args.limit(reach.After)
	nearIDs := `
		SELECT h.id UNION ALL SELECT h.quoted_id
		UNION ALL SELECT id FROM (SELECT id FROM messages WHERE quoted_id = h.id ORDER BY id` + after + `) replies
		UNION ALL SELECT id FROM (SELECT id FROM messages WHERE group_id = ` + group + `
			AND (sent_at, id) < (h.sent_at, h.id) ORDER BY sent_at DESC, id DESC` + before + `) earlier
		UNION ALL SELECT id FROM (SELECT id FROM messages WHERE group_id = ` + group + `
			AND (sent_at, id) > (h.sent_at, h.id) ORDER BY sent_at, id` + after + `) later`
	query := `
		SELECT h.id, m.id, COALESCE(m.quoted_id, 0), m.member_id, m.sent_at, m.text ` + r.fromLinked(nearIDs, ``) + `
		AND m.group_id + 0 = ` + group + ` AND m.text <> '' AND ` + scope.check(&args) + `
		AND NOT ` + scope.isCall(`m.id`)
	return queryAllByID(ctx, r, scan, query, hits, args)
}

// fromLinked is the FROM clause, with any further joins, and the start of the WHERE clause for the messages m whose
// IDs a subquery gives for any message h in idPlaceholders.
func (r Reader) fromLinked(subquery, joins string) string {
	if r.postgres {
		// The array and OFFSET 0 make the planner look these few messages up. It may otherwise read the whole
		// history, and run the subquery again for every message.
		return `FROM messages h
			CROSS JOIN LATERAL (SELECT * FROM history WHERE id = ANY (ARRAY(` + subquery + `)) OFFSET 0) m ` + joins + `
			WHERE h.id IN` + idPlaceholders
	}
	return `FROM messages h CROSS JOIN history m ` + joins + `
		WHERE h.id IN` + idPlaceholders + `AND m.id IN (` + subquery + `)`
}
