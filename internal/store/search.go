package store

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
	"time"

	"beckon/internal/chat"
	"beckon/internal/terms"
)

// searchable is the condition for a message m that a search may return: a member wrote it, and it is not a question
// to the bot.
const searchable = ` m.member_id IS NOT NULL AND NOT EXISTS (SELECT 1 FROM questions WHERE message_id = m.id) `

// indexTerms returns the keys under which a search finds a message, with spaces between.
func indexTerms(m Message) string {
	keys := terms.Index(m.Text)
	for i, term := range keys {
		keys[i] = termKey(term)
	}
	return strings.Join(keys, " ")
}

// termKey returns the hash that stands for a term in the index. FTS5 labels each page with the start of its first
// term, and keeps that label after the term is erased, even with secure-delete. So the index must not hold text.
func termKey(term string) string {
	sum := sha256.Sum256([]byte(term))
	return strconv.FormatUint(binary.BigEndian.Uint64(sum[:])>>23, 36) // 41 bits fit in 8 characters.
}

// MessagesWithTerm returns the last stored of a group's messages that have a term, by rising ID.
// Each engine has an index of its own for it.
func (r Reader) MessagesWithTerm(
	ctx context.Context, group chat.GroupID, term string, limit int,
) ([]chat.MessageID, error) {
	if r.postgres {
		// OFFSET 0 and "+ 0" make the planner use the terms' index. It would otherwise walk back through every message.
		return r.queryIDs(ctx, `
			SELECT id FROM (SELECT m.id FROM history m
				WHERE string_to_array(m.terms, ' ') @> ARRAY[$2] AND m.group_id + 0 = $1
					AND`+searchable+`OFFSET 0) matching
			ORDER BY id DESC LIMIT $3`, group, termKey(term), limit)
	}
	// Looking each message up costs far more than reading the list, so it is done only during an import.
	return r.queryIDs(ctx, `
		SELECT t.rowid - $1 AS id FROM message_terms t
		WHERE message_terms MATCH $2 AND t.rowid > $1 AND t.rowid < $1 + (1 << 40)
			AND t.rowid - $1 NOT IN (SELECT message_id FROM questions)
			AND (NOT EXISTS (SELECT 1 FROM imports WHERE group_id = $3)
				OR EXISTS (SELECT 1 FROM history WHERE id = t.rowid - $1))
		ORDER BY t.rowid DESC LIMIT CAST($4 AS BIGINT)`, int64(group)<<40, termKey(term), group, limit)
}

// Scope narrows a group's history. A zero field narrows nothing.
type Scope struct {
	Group       chat.GroupID
	Sender      chat.MemberID
	From, Until time.Time
}

// condition returns the scope as SQL and its arguments. They start at $2, which leaves $1 for a limit.
func (s Scope) condition() (string, []any) {
	until := int64(1 << 62)
	if !s.Until.IsZero() {
		until = millis(s.Until)
	}
	const within = ` m.group_id = $2 AND m.sent_at >= $3 AND m.sent_at < $4 `
	if s.Sender == 0 {
		return within, []any{s.Group, millis(s.From), until}
	}
	return within + `AND m.member_id = $5 `, []any{s.Group, millis(s.From), until, s.Sender}
}

// Within returns the IDs of the latest messages in a scope, in rising order. It reads only an index, so it includes
// the hidden messages of an unfinished import.
func (r Reader) Within(ctx context.Context, scope Scope, limit int) ([]chat.MessageID, error) {
	condition, args := scope.condition()
	return r.queryIDs(ctx, `SELECT m.id FROM messages m WHERE`+condition+`
		ORDER BY m.sent_at DESC LIMIT CAST($1 AS BIGINT)`, append([]any{limit}, args...)...)
}

// Latest returns the last messages in a scope that a search may return, newest first.
func (r Reader) Latest(ctx context.Context, scope Scope, limit int) ([]Message, error) {
	condition, args := scope.condition()
	return queryAll(ctx, r, scanMessage, selectMessage+`WHERE`+condition+`AND m.text <> '' AND`+searchable+`
		ORDER BY m.sent_at DESC, m.id DESC LIMIT CAST($1 AS BIGINT)`, append([]any{limit}, args...)...)
}

// A list of IDs is queried idsAtOnce at a time, so that one compiled statement serves a list of any length.
const (
	idPlaceholders = ` ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) `
	idsAtOnce      = 10
)

// queryAllByID is queryAll for a query that contains idPlaceholders. The query's other arguments start at $11.
func queryAllByID[T any](
	ctx context.Context, r Reader, scan func(scanner) (T, error), query string, ids []chat.MessageID, args ...any,
) ([]T, error) {
	var found []T
	for chunk := range slices.Chunk(ids, idsAtOnce) {
		bound := make([]any, idsAtOnce)
		for i, id := range chunk {
			bound[i] = id
		}
		some, err := queryAll(ctx, r, scan, query, append(bound, args...)...)
		if err != nil {
			return nil, err
		}
		found = append(found, some...)
	}
	return found, nil
}

// SearchableByID returns those of a group's messages with these IDs that a search may return, in no order.
func (r Reader) SearchableByID(ctx context.Context, group chat.GroupID, ids []chat.MessageID) ([]Message, error) {
	// The "+ 0" keeps the planner from reading the whole group through its index.
	return queryAllByID(ctx, r, scanMessage, selectMessage+`
		WHERE m.id IN`+idPlaceholders+`AND m.group_id + 0 = $11 AND`+searchable, ids, group)
}

// RoughSize counts a small group's messages. For a large one, which would take longer to count than to
// search, it gives the highest ID of any group.
func (r Reader) RoughSize(ctx context.Context, group chat.GroupID) (int, error) {
	const large = 2000
	return queryValue[int](ctx, r, `
		SELECT CASE WHEN COUNT(*) < $2 THEN COUNT(*) ELSE (SELECT MAX(id) FROM messages) END
		FROM (SELECT 1 FROM messages WHERE group_id = $1 LIMIT CAST($2 AS BIGINT)) counted`, group, large)
}

// Neighbour is what ranking needs of a message that is near a hit, or is the hit.
type Neighbour struct {
	Hit, ID, Quoted chat.MessageID
	Sender          chat.MemberID
	Time            time.Time
	Text            string
}

// Surroundings returns each hit with up to reach messages on either side, the one that it quotes and
// the first that quote it. They come in no order, and only if a search may return them.
func (r Reader) Surroundings(
	ctx context.Context, group chat.GroupID, hits []chat.MessageID, reach int,
) ([]Neighbour, error) {
	scan := func(row scanner) (Neighbour, error) {
		var n Neighbour
		err := row.Scan(&n.Hit, &n.ID, &n.Quoted, &n.Sender, timeOf(&n.Time), &n.Text)
		return n, err
	}
	// PostgreSQL would read the list again for every message, unless it is made an array.
	listStart, listEnd := `IN (`, `)`
	if r.postgres {
		listStart, listEnd = `= ANY (ARRAY(`, `))`
	}
	return queryAllByID(ctx, r, scan, `
		SELECT h.id, m.id, COALESCE(m.quoted_id, 0), m.member_id, m.sent_at, m.text
		FROM messages h CROSS JOIN history m
		WHERE h.id IN`+idPlaceholders+`AND m.id `+listStart+`
			SELECT h.id UNION ALL SELECT h.quoted_id
			UNION ALL SELECT id FROM (SELECT id FROM messages WHERE quoted_id = h.id
				ORDER BY id LIMIT CAST($12 AS BIGINT)) replies
			UNION ALL SELECT id FROM (SELECT id FROM messages WHERE group_id = $11 AND (sent_at, id) < (h.sent_at, h.id)
				ORDER BY sent_at DESC, id DESC LIMIT CAST($12 AS BIGINT)) earlier
			UNION ALL SELECT id FROM (SELECT id FROM messages WHERE group_id = $11 AND (sent_at, id) > (h.sent_at, h.id)
				ORDER BY sent_at, id LIMIT CAST($12 AS BIGINT)) later
		`+listEnd+` AND m.group_id + 0 = $11 AND m.text <> '' AND`+searchable, hits, group, reach)
}
