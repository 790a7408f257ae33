package store

import (
	"context"
	"encoding/json"
	"strings"

	"beckon/internal/chat"
)

// messagesPerLookUp is about how many messages' terms can be read in the time of one look-up in the index.
const messagesPerLookUp = 10

// KnownTerms returns those of the terms that a message of the group has.
// Calls to the bot don't count, or a misspelled question would vouch for its own spelling.
func (r Reader) KnownTerms(ctx context.Context, group chat.GroupID, wanted []string) ([]string, error) {
	size, err := r.RoughSize(ctx, group)
	if err != nil {
		return nil, err
	}
	// A mistyped word has hundreds of possible spellings, which takes long to look up in the index.
	if size < messagesPerLookUp*len(wanted) {
		return r.knownTermsFromMessages(ctx, group, wanted)
	}
	return r.knownTermsFromIndex(ctx, group, wanted)
}

// knownTermsFromMessages reads the terms of all of a group's messages.
func (r Reader) knownTermsFromMessages(ctx context.Context, group chat.GroupID, wanted []string) ([]string, error) {
	return r.termsWithKeysIn(ctx, wanted, termKeys(wanted), `
		SELECT m.terms FROM messages m WHERE m.group_id = $1 AND m.member_id IS NOT NULL
			AND NOT EXISTS (SELECT 1 FROM questions WHERE message_id = m.id)`, group)
}

// knownTermsFromIndex looks up each term, in one query however many they are.
func (r Reader) knownTermsFromIndex(ctx context.Context, group chat.GroupID, wanted []string) ([]string, error) {
	query := `
		SELECT wanted.value FROM json_each($1) wanted WHERE EXISTS (SELECT 1 FROM message_terms t
			WHERE message_terms MATCH wanted.value AND t.rowid > $2 << 40 AND t.rowid < ($2 + 1) << 40
				AND NOT EXISTS (SELECT 1 FROM questions WHERE message_id = t.rowid - ($2 << 40)))`
	if r.postgres {
		query = `
			SELECT wanted.value FROM json_array_elements_text(CAST(CAST($1 AS TEXT) AS JSON)) wanted
			WHERE EXISTS (SELECT 1 FROM (SELECT m.id FROM messages m
					WHERE string_to_array(m.terms, ' ') @> ARRAY[wanted.value]
						AND m.member_id IS NOT NULL AND m.group_id + 0 = $2 OFFSET 0) matching
				WHERE NOT EXISTS (SELECT 1 FROM questions WHERE message_id = matching.id))`
	}
	return r.termsFoundBy(ctx, query, group, wanted)
}

// termsFoundBy returns the terms whose keys a query gives. The query takes a JSON list of keys, and a group.
func (r Reader) termsFoundBy(
	ctx context.Context, query string, group chat.GroupID, wanted []string,
) ([]string, error) {
	keys := termKeys(wanted)
	list, _ := json.Marshal(keys) // Strings always encode.
	return r.termsWithKeysIn(ctx, wanted, keys, query, string(list), group)
}

// termsWithKeysIn returns the wanted terms whose keys are in a query's rows, each of which has keys with spaces
// between. keys has the key of each wanted term.
func (r Reader) termsWithKeysIn(
	ctx context.Context, wanted, keys []string, query string, args ...any,
) ([]string, error) {
	isFound := make(map[string]bool, len(keys))
	for _, key := range keys {
		isFound[key] = false
	}
	// The rows aren't kept, since they may be all of a group's messages.
	markFound := func(row scanner) (struct{}, error) {
		held, err := scanColumn[string](row)
		for key := range strings.FieldsSeq(held) {
			if _, isWanted := isFound[key]; isWanted {
				isFound[key] = true
			}
		}
		return struct{}{}, err
	}
	if _, err := queryAll(ctx, r, markFound, query, args...); err != nil {
		return nil, err
	}
	var known []string
	for i, key := range keys {
		if isFound[key] {
			known = append(known, wanted[i])
		}
	}
	return known, nil
}
