package storetest

import (
	"crypto/sha256"
	"encoding/binary"
	"strconv"
	"strings"
	"testing"
)

// ReleasedKey returns what stands for a term in an index of the first release.
func ReleasedKey(term string) string {
	sum := sha256.Sum256([]byte(term))
	return strconv.FormatUint(binary.BigEndian.Uint64(sum[:])>>23, 36)
}

// OutdateIndex marks a database's index as the first release's. The messages with the given texts get their words
// unchanged as their terms, which is what that release did in most languages.
func OutdateIndex(tb testing.TB, location string, texts ...string) {
	tb.Helper()
	db := Connect(tb, location)
	for _, text := range texts {
		var keys []string
		for word := range strings.FieldsSeq(text) {
			keys = append(keys, ReleasedKey(word))
		}
		_, err := db.ExecContext(tb.Context(), `UPDATE messages SET terms = $1 WHERE text = $2`,
			strings.Join(keys, " "), text)
		check(tb, err)
	}
	_, err := db.ExecContext(tb.Context(), `UPDATE search_index SET version = 1, rebuilt_to = 0, is_complete = 1`)
	check(tb, err)
}
