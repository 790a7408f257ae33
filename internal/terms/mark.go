package terms

import (
	"slices"
	"unicode"
)

// Segment is a piece of a text as it was written.
type Segment struct {
	Text string
	// IsMatch marks words that a search looks for.
	IsMatch bool
}

// Mark cuts a text into segments that spell it again when joined. A word is a match if Index gives it one of the
// wanted terms.
func Mark(text string, wanted []string) []Segment {
	if text == "" {
		return nil
	}
	if len(wanted) == 0 {
		return []Segment{{Text: text}}
	}
	guessed := guessLanguages(Split(text))
	isWantedTerm := func(term string) bool { return slices.Contains(wanted, term) }
	isWantedWord := func(word string) bool {
		return !isStopWord(word) && slices.ContainsFunc(forms(word, guessed), isWantedTerm)
	}
	var segments []Segment
	var start, end int
	for _, piece := range writtenPieces(text) {
		isMatch := slices.ContainsFunc(Split(piece), isWantedWord)
		if len(segments) == 0 || segments[len(segments)-1].IsMatch != isMatch {
			segments = append(segments, Segment{IsMatch: isMatch})
			start = end
		}
		end += len(piece)
		segments[len(segments)-1].Text = text[start:end]
	}
	return segments
}

// writtenPieces cuts a text where Split would, but keeps every character as it was written. In a script without
// spaces, each character is a piece.
func writtenPieces(text string) []string {
	var pieces []string
	var start, index int
	var last rune
	runes := []rune(text)
	for offset, r := range text {
		index++
		isInside := index < len(runes) && isInsideWord(last, r, runes[index])
		// A mark belongs to the letter before it, which would be drawn wrongly without it.
		if isInside || unicode.In(r, unicode.M, unicode.Cf) {
			continue
		}
		if folded := fold(string(r)); len(folded) > 0 {
			r = folded[0]
		}
		kind := classOf(r)
		if offset > start && (kind != classOf(last) || kind == symbol || kind == unspaced) {
			pieces = append(pieces, text[start:offset])
			start = offset
		}
		last = r
	}
	return append(pieces, text[start:])
}
