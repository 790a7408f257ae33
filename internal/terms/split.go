package terms

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// maxWordRunes keeps a pasted key or a held-down letter from bloating the index.
const maxWordRunes = 40

// class is a kind of character. A word holds only one, so "ב2023" and "הwifi" are two words each.
type class int

const (
	separator class = iota
	digit
	hebrew
	// unspaced scripts don't mark where a word ends.
	unspaced
	letter
	symbol
)

// Split returns a text's words in lower case, without accents, vowel points or final letter forms.
// A script that is written without spaces gives each character and each pair of them.
func Split(text string) []string {
	runes := fold(text)
	var words []string
	for len(runes) > 0 {
		kind, length := firstRun(runes)
		switch kind {
		case separator:
		case unspaced:
			words = append(words, singlesAndPairs(runes[:length])...)
		default:
			words = append(words, string(runes[:min(length, maxWordRunes)]))
		}
		runes = runes[length:]
	}
	return words
}

// Fold returns a text in lower case, without accents, vowel points, final letter forms or extra spaces.
func Fold(text string) string {
	return strings.Join(strings.Fields(string(fold(text))), " ")
}

// firstRun returns the class of the first character, and how many characters in a row have it.
// A symbol, such as an emoji, is always a run by itself.
func firstRun(runes []rune) (kind class, length int) {
	kind = classOf(runes[0])
	if kind == symbol {
		return kind, 1
	}
	length = 1
	for length < len(runes) && classOf(runes[length]) == kind {
		length++
	}
	return kind, length
}

// singlesAndPairs returns each character, and each pair of neighbouring characters, as a word.
func singlesAndPairs(runes []rune) []string {
	var words []string
	for i, r := range runes {
		words = append(words, string(r))
		if i+1 < len(runes) {
			words = append(words, string(runes[i:i+2]))
		}
	}
	return words
}

func classOf(r rune) class {
	switch {
	case r >= 'a' && r <= 'z':
		return letter
	case r >= 'א' && r <= 'ת':
		return hebrew
	case unicode.IsDigit(r):
		return digit
	case r <= unicode.MaxASCII, r == unicode.ReplacementChar:
		return separator
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana),
		unicode.In(r, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return unspaced
	case unicode.In(r, unicode.L, unicode.M):
		return letter
	case unicode.Is(unicode.So, r):
		return symbol
	}
	return separator
}

// fold removes the differences that a search should ignore: letter case, accents, vowel points, final letter
// forms, and the marks inside a word.
func fold(text string) []rune {
	// Each Hebrew or Greek final form is at the same byte offset as its ordinary form.
	const finals, ordinary = "ךםןףץς", "כמנפצσ"
	// The library leaves the end of a text as it is if a broken character stands just before it.
	source := []rune(norm.NFKD.String(strings.ToValidUTF8(text, "\uFFFD")))
	folded := source[:0] // Sharing the memory is safe, since the writing never gets ahead of the reading.
	for i, r := range source {
		if r > unicode.MaxASCII && isDecoration(r) {
			continue
		}
		hasNeighbours := len(folded) > 0 && i+1 < len(source)
		if hasNeighbours && isInsideWord(folded[len(folded)-1], r, source[i+1]) {
			continue
		}
		if at := strings.IndexRune(finals, r); at >= 0 {
			r = []rune(ordinary[at:])[0]
		}
		folded = append(folded, unicode.ToLower(r))
	}
	return folded
}

// isDecoration reports whether a character is one that writers often leave out: an invisible one, an accent, or a
// Hebrew or Arabic vowel point. The marks of Indic scripts and Thai are not, since they are part of the spelling.
func isDecoration(r rune) bool {
	if unicode.Is(unicode.Cf, r) {
		return true
	}
	return unicode.Is(unicode.Mn, r) && unicode.In(r, unicode.Inherited, unicode.Hebrew, unicode.Arabic)
}

// isInsideWord reports whether a mark is inside a word, as in צה"ל, ג'ינס and 1,500.
func isInsideWord(before, mark, after rune) bool {
	switch mark {
	case '"', '\'', '״', '׳', '’', '”':
		return classOf(before) == hebrew && classOf(after) == hebrew
	case ',':
		return unicode.IsDigit(before) && unicode.IsDigit(after)
	}
	return false
}
