package recall

import (
	"slices"

	"beckon/internal/terms"
)

const (
	// maxPairs keeps a long quotation from outweighing every other clue.
	maxPairs = 4
	// maxPairRunes is how much of a message is read for pairs.
	maxPairRunes = 600
	// Words are compared by their first pairWordRunes letters, so that most endings make no difference.
	pairWordRunes = 5
)

// pairSet holds each two words that stand together in a question. Function words count here, which the index lacks.
type pairSet map[[2]string]bool

func newPairSet(text string) pairSet {
	pairs := pairSet{}
	for _, pair := range pairsIn(text) {
		pairs[pair] = true
	}
	return pairs
}

// pairsIn returns each word of a text together with the next.
func pairsIn(text string) [][2]string {
	words := terms.Split(clip(text, maxPairRunes))
	pairs := make([][2]string, 0, len(words))
	for i := 1; i < len(words); i++ {
		pairs = append(pairs, [2]string{clip(words[i-1], pairWordRunes), clip(words[i], pairWordRunes)})
	}
	return pairs
}

// countIn returns how many of the pairs a text has, up to maxPairs.
func (p pairSet) countIn(text string) int {
	var shared [][2]string
	for _, pair := range pairsIn(text) {
		if p[pair] && !slices.Contains(shared, pair) {
			shared = append(shared, pair)
		}
	}
	return min(len(shared), maxPairs)
}
