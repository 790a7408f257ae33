package recall

import (
	"slices"
	"unicode"

	"beckon/internal/terms"
)

// sentenceShare is the part of their worth that words get again for being in a passage's best sentence.
const sentenceShare = 0.5

// bestSentence returns where the sentence or line starts that has most of a question, and its score. worths has what
// each of the words is worth.
func bestSentence(text string, words []word, worths []float64, pairs pairSet) (start int, score float64) {
	bounds := append(sentenceStarts(text), len(text))
	for i := range len(bounds) - 1 {
		sentence := text[bounds[i]:bounds[i+1]]
		forPairs := pairWorth * float64(pairs.countIn(sentence))
		// Stemming is slow, so it is left out where even all of the words couldn't make this the best sentence.
		if sentenceShare*sum(worths)+forPairs <= score {
			continue
		}
		held := terms.Index(sentence)
		isHeld := func(term string) bool { return slices.Contains(held, term) }
		var own float64
		for j, w := range words {
			if slices.ContainsFunc(w.Forms, isHeld) || slices.ContainsFunc(w.guessedForms, isHeld) {
				own += sentenceShare * worths[j]
			}
		}
		if own > 0 {
			own += forPairs
		}
		if own > score {
			start, score = bounds[i], own
		}
	}
	return start, score
}

// sentenceStarts returns the offset of each sentence. A new line starts one too, unless it is in lower case, as where
// a page's width has broken a sentence.
func sentenceStarts(text string) []int {
	starts := []int{0}
	var last rune
	var hasGap, hasLineBreak bool
	for offset, r := range text {
		if unicode.IsSpace(r) {
			hasGap = true
			hasLineBreak = hasLineBreak || r == '\n'
			continue
		}
		hasEnded := unicode.Is(unicode.Sentence_Terminal, last) && (hasGap || last > unicode.MaxASCII)
		if hasEnded || hasLineBreak && !unicode.IsLower(r) {
			starts = append(starts, offset)
		}
		last, hasGap, hasLineBreak = r, false, false
	}
	return starts
}
