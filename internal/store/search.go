package store

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"strconv"
	"strings"

	"beckon/internal/chat"
	"beckon/internal/terms"
)

// indexTerms returns the keys under which a search finds a message, with spaces between.
func indexTerms(m Message) string { return keysOfText(m.Words()) }

func keysOfText(text string) string { return strings.Join(termKeys(terms.Index(text)), " ") }

func termKeys(wanted []string) []string {
	keys := make([]string, len(wanted))
	for i, term := range wanted {
		keys[i] = termKey(term)
	}
	return keys
}

// termKey returns the hash that stands for a term in the index. FTS5 labels each page with the start of its first
// term, and keeps that label after the term is erased, even with secure-delete. So the index must not hold text.
func termKey(term string) string {
	sum := sha256.Sum256([]byte(term))
	return strconv.FormatUint(binary.BigEndian.Uint64(sum[:])>>23, 36) // 41 bits fit in 8 characters.
}

// Matches are the IDs of the messages that have a term, in rising order.
type Matches struct {
	// Calls are to the bot, and Plain are all the others.
	Plain, Calls []chat.MessageID
}

// MessagesWithTerm returns the last stored of a scope's messages that have a term.
func (r Reader) MessagesWithTerm(ctx context.Context, scope Scope, term string, limit int) (Matches, error) {
	// Each engine has an index of its own.
	termQuery := sqliteTermQuery
	if r.postgres {
		termQuery = postgresTermQuery
	}
	var args arguments
	query := termQuery(&args, scope, termKey(term)) + args.limit(limit)
	scan := func(row scanner) (Matches, error) {
		var found Matches
		err := row.Scan((*idList)(&found.Plain), (*idList)(&found.Calls))
		return found, err
	}
	found, _, err := queryOne(ctx, r, scan, `
		SELECT `+joinedIDs+` FILTER (WHERE NOT is_call), `+joinedIDs+` FILTER (WHERE is_call)
		FROM (`+query+`) found`, args...)
	return found, err
}

func postgresTermQuery(args *arguments, scope Scope, key string) string {
	// OFFSET 0 and "+ 0" make the planner use the terms' index. It would otherwise walk back through every message.
	return `
		SELECT id, ` + scope.isCall(`matching.id`) + ` AS is_call FROM (SELECT m.id FROM history m
			WHERE string_to_array(m.terms, ' ') @> ARRAY[` + args.add(key) + `]
				AND m.group_id + 0 = ` + args.add(scope.Group) + ` AND ` + scope.check(args) + ` OFFSET 0) matching
		ORDER BY id DESC`
}

func sqliteTermQuery(args *arguments, scope Scope, key string) string {
	first := args.add(int64(scope.Group) << 40)
	id := `t.rowid - ` + first
	isInScope := `EXISTS (SELECT 1 FROM history m
		WHERE m.id = ` + id + ` AND ` + scope.senderAndTimeCheck(args) + `)`
	if !scope.IsNarrowed() {
		// Looking each message up costs far more than reading the list, so it is done only during an import.
		isInScope = `(NOT EXISTS (SELECT 1 FROM imports WHERE group_id = ` + args.add(scope.Group) + `)
			OR ` + isInScope + `)`
	}
	// These say what Scope's isCall and kindCondition say. SQLite opens an index anew for each row's EXISTS, and only
	// once for IN, which matters in a list of 50,000.
	isCall, leftOut := `FALSE`, `questions`
	if scope.WithCalls {
		isCall, leftOut = id+` IN (SELECT message_id FROM questions)`, `commands`
	}
	return `
		SELECT ` + id + ` AS id, ` + isCall + ` AS is_call FROM message_terms t
		WHERE message_terms MATCH ` + args.add(key) + `
			AND t.rowid > ` + first + ` AND t.rowid < ` + first + ` + (1 << 40) AND ` + isInScope + `
			AND ` + id + ` NOT IN (SELECT message_id FROM ` + leftOut + `)
			AND ` + id + ` <> ` + args.add(scope.Except) + `
		ORDER BY t.rowid DESC`
}

// Within returns the IDs of the latest messages from a scope's senders and time, in rising order. It reads only an
// index, so it includes those that a search may not return.
func (r Reader) Within(ctx context.Context, scope Scope, limit int) ([]chat.MessageID, error) {
	var args arguments
	query := `SELECT m.id FROM messages m WHERE m.group_id = ` + args.add(scope.Group) + `
		AND ` + scope.senderAndTimeCondition(&args) + ` ORDER BY m.sent_at DESC` + args.limit(limit)
	return queryValue[idList](ctx, r, `SELECT `+joinedIDs+` FROM (`+query+`) found`, args...)
}

// Latest returns the last messages in a scope that have a text, newest first.
func (r Reader) Latest(ctx context.Context, scope Scope, limit int) ([]Message, error) {
	var found []Message
	// The index gives one sender's messages in order. Those of several would all have to be read and sorted.
	for _, sender := range eachOrAnyone(scope.Senders) {
		if sender != Anyone {
			scope.Senders = []chat.MemberID{sender}
		}
		var args arguments
		query := selectMessage + `WHERE m.group_id = ` + args.add(scope.Group) + ` AND m.text <> ''
			AND m.member_id IS NOT NULL AND ` + scope.senderAndTimeCondition(&args) + `
			AND ` + scope.kindCondition(&args, `m.id`) + ` ORDER BY m.sent_at DESC, m.id DESC` + args.limit(limit)
		some, err := queryAll(ctx, r, scanMessage, query, args...)
		if err != nil {
			return nil, err
		}
		found = append(found, some...)
	}
	slices.SortFunc(found, func(a, b Message) int { return b.Position().Compare(a.Position()) })
	return found[:min(len(found), limit)], nil
}

// A list of IDs is queried idsAtOnce at a time, so that one compiled statement serves a list of any length.
const (
	idPlaceholders = ` ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) `
	idsAtOnce      = 10
)

// argumentsAfterIDs starts the arguments of a query that contains idPlaceholders.
func argumentsAfterIDs() arguments { return make(arguments, idsAtOnce) }

// queryAllByID is queryAll for a query that contains idPlaceholders. Its args come from argumentsAfterIDs.
func queryAllByID[T any, ID ~int64](
	ctx context.Context, r Reader, scan func(scanner) (T, error), query string, ids []ID, args arguments,
) ([]T, error) {
	var found []T
	for chunk := range slices.Chunk(ids, idsAtOnce) {
		bound := slices.Clone(args)
		for i, id := range chunk {
			bound[i] = id
		}
		some, err := queryAll(ctx, r, scan, query, bound...)
		if err != nil {
			return nil, err
		}
		found = append(found, some...)
	}
	return found, nil
}

// SearchableByID returns those of a scope's messages that have these IDs, in no order.
func (r Reader) SearchableByID(ctx context.Context, scope Scope, ids []chat.MessageID) ([]Message, error) {
	args := argumentsAfterIDs()
	// The "+ 0" keeps the planner from reading the whole group through its index.
	query := selectMessage + `WHERE m.id IN` + idPlaceholders + `AND m.group_id + 0 = ` + args.add(scope.Group) + `
		AND ` + scope.check(&args)
	return queryAllByID(ctx, r, scanMessage, query, ids, args)
}

// RoughSize counts a small group's messages. For a large one, which would take longer to count than to
// search, it gives the highest ID of any group.
func (r Reader) RoughSize(ctx context.Context, group chat.GroupID) (int, error) {
	const large = 2000
	return queryValue[int](ctx, r, `
		SELECT CASE WHEN COUNT(*) < $2 THEN COUNT(*) ELSE (SELECT MAX(id) FROM messages) END
		FROM (SELECT 1 FROM messages WHERE group_id = $1 LIMIT CAST($2 AS BIGINT)) counted`, group, large)
}
