package recall

import "beckon/internal/terms"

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
	words := terms.Split(clip(text, maxPairRunes))
	pairs := pairSet{}
	for i := 1; i < len(words); i++ {
		pairs[[2]string{clip(words[i-1], pairWordRunes), clip(words[i], pairWordRunes)}] = true
	}
	return pairs
}

// countIn returns how many of the pairs a text has, up to maxPairs.
func (p pairSet) countIn(text string) int {
	var count int
	for pair := range newPairSet(text) {
		if p[pair] {
			count++
		}
	}
	return min(count, maxPairs)
}
