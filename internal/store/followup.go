package store

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"beckon/internal/chat"
)

// Beside returns some of a group's messages together with those just before and after each, oldest first.
func (r Reader) Beside(
	ctx context.Context, group chat.GroupID, ids []chat.MessageID, before, after int,
) ([]Message, error) {
	args := argumentsAfterIDs()
	inGroup := `SELECT id FROM history WHERE group_id = ` + args.add(group)
	query := r.selectLinked(`
		SELECT h.id
		UNION ALL SELECT id FROM (`+inGroup+` AND (sent_at, id) < (h.sent_at, h.id)
			ORDER BY sent_at DESC, id DESC`+args.limit(before)+`) earlier
		UNION ALL SELECT id FROM (`+inGroup+` AND (sent_at, id) > (h.sent_at, h.id)
			ORDER BY sent_at, id`+args.limit(after)+`) later`) + ` AND m.group_id + 0 = ` + args.add(group)
	return r.queryLinked(ctx, query, ids, args)
}

// Sequels says which of the messages that follow a message to read.
type Sequels struct {
	// Replies is how many of the latest that quote it.
	Replies int
	// Own is how many of its sender's next messages, which must come within OwnWithin.
	Own       int
	OwnWithin time.Duration
}

// SequelsTo returns those sequels to some messages that are in a scope, oldest first.
func (r Reader) SequelsTo(ctx context.Context, scope Scope, ids []chat.MessageID, wanted Sequels) ([]Message, error) {
	args := argumentsAfterIDs()
	within := args.add(wanted.OwnWithin.Milliseconds())
	query := r.selectLinked(`
		SELECT id FROM (SELECT id FROM history WHERE quoted_id = h.id
			ORDER BY id DESC`+args.limit(wanted.Replies)+`) replies
		UNION ALL SELECT id FROM (SELECT id FROM history WHERE member_id = h.member_id AND group_id = h.group_id
			AND (sent_at, id) > (h.sent_at, h.id) AND sent_at <= h.sent_at + `+within+`
			ORDER BY sent_at, id`+args.limit(wanted.Own)+`) own`) + `
		AND m.group_id + 0 = ` + args.add(scope.Group) + ` AND ` + scope.check(&args)
	return r.queryLinked(ctx, query, ids, args)
}

// selectLinked starts a query for the messages m whose IDs a subquery gives for any message h in idPlaceholders.
func (r Reader) selectLinked(subquery string) string {
	return messageColumns + r.fromLinked(subquery, `LEFT JOIN members p ON p.id = m.member_id`)
}

// queryLinked runs a query from selectLinked, and returns each message once, oldest first.
func (r Reader) queryLinked(
	ctx context.Context, query string, ids []chat.MessageID, args arguments,
) ([]Message, error) {
	found, err := queryAllByID(ctx, r, scanMessage, query, ids, args)
	if err != nil {
		return nil, err
	}
	slices.SortFunc(found, func(a, b Message) int { return a.Position().Compare(b.Position()) })
	return slices.CompactFunc(found, func(a, b Message) bool { return a.ID == b.ID }), nil
}

// RareTerms returns those of some terms that at most so many of a group's messages have, each with the IDs of these
// messages. It reads only the index, so the IDs include those that a search may not return.
func (r Reader) RareTerms(
	ctx context.Context, group chat.GroupID, wanted []string, most int,
) (map[string][]chat.MessageID, error) {
	termOfKey := map[string]string{}
	keys := []string{}
	for _, term := range wanted {
		key := termKey(term)
		if _, isListed := termOfKey[key]; !isListed {
			termOfKey[key] = term
			keys = append(keys, key)
		}
	}
	type holders struct {
		key string
		ids idList
	}
	scan := func(row scanner) (holders, error) {
		var found holders
		err := row.Scan(&found.key, &found.ids)
		return found, err
	}
	query := sqliteHoldersQuery
	if r.postgres {
		query = postgresHoldersQuery
	}
	list, _ := json.Marshal(keys) // Strings always encode.
	all, err := queryAll(ctx, r, scan, query, string(list), group, most+1)
	if err != nil {
		return nil, err
	}
	rare := map[string][]chat.MessageID{}
	for _, found := range all {
		if len(found.ids) <= most {
			rare[termOfKey[found.key]] = found.ids
		}
	}
	return rare, nil
}

// These give each key of a JSON list with some of the messages that have it. They don't sort the messages, so that
// a common term's list isn't read to its end.
const (
	sqliteHoldersQuery = `
		SELECT k.value, (SELECT ` + joinedIDs + ` FROM (
			SELECT t.rowid - ($2 << 40) AS id FROM message_terms t
			WHERE message_terms MATCH k.value AND t.rowid > ($2 << 40) AND t.rowid < (($2 + 1) << 40)
			LIMIT CAST($3 AS BIGINT)) found)
		FROM json_each($1) k`
	// OFFSET 0 and "+ 0" make the planner use the terms' index.
	postgresHoldersQuery = `
		SELECT k.value, (SELECT ` + joinedIDs + ` FROM (
			SELECT id FROM (SELECT id FROM messages WHERE string_to_array(terms, ' ') @> ARRAY[k.value]
				AND member_id IS NOT NULL AND group_id + 0 = $2 OFFSET 0) matching
			LIMIT CAST($3 AS BIGINT)) found)
		FROM json_array_elements_text(CAST(CAST($1 AS TEXT) AS JSON)) k`
)
