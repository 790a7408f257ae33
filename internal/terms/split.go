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
	for start := 0; start < len(runes); {
		kind, end := classOf(runes[start]), start+1
		for end < len(runes) && kind != symbol && classOf(runes[end]) == kind {
			end++
		}
		switch kind {
		case separator:
		case unspaced:
			for i := start; i < end; i++ {
				words = append(words, string(runes[i]))
				if i+1 < end {
					words = append(words, string(runes[i:i+2]))
				}
			}
		default:
			words = append(words, string(runes[start:min(end, start+maxWordRunes)]))
		}
		start = end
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
	case unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai, unicode.Lao, unicode.Khmer, unicode.Myanmar):
		return unspaced
	case unicode.In(r, unicode.L, unicode.M):
		return letter
	case unicode.Is(unicode.So, r):
		return symbol
	}
	return separator
}

func fold(text string) []rune {
	const finals, ordinary = "ךםןףץς", "כמנפצσ"
	source := []rune(norm.NFKD.String(text))
	folded := source[:0]
	for i, r := range source {
		if r > unicode.MaxASCII && isDecoration(r) {
			continue
		}
		if len(folded) > 0 && i+1 < len(source) && joins(folded[len(folded)-1], r, source[i+1]) {
			continue
		}
		if at := strings.IndexRune(finals, r); at >= 0 {
			r = []rune(ordinary[at:])[0]
		}
		folded = append(folded, unicode.ToLower(r))
	}
	return folded
}

// isDecoration reports whether writers may as well leave a character out. The marks of Indic
// scripts and Thai are vowels that they may not.
func isDecoration(r rune) bool {
	return unicode.Is(unicode.Cf, r) || unicode.Is(unicode.Mn, r) && unicode.In(r, unicode.Inherited, unicode.Hebrew, unicode.Arabic)
}

// joins reports whether a mark is inside a word, as in צה"ל, ג'ינס and 1,500.
func joins(before, mark, after rune) bool {
	switch mark {
	case '"', '\'', '״', '׳', '’', '”':
		return classOf(before) == hebrew && classOf(after) == hebrew
	case ',':
		return unicode.IsDigit(before) && unicode.IsDigit(after)
	}
	return false
}
