package chatexport

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	leftToRight = "\u200e"
	// directionMarks are what iOS puts before each piece of text that the app wrote.
	directionMarks = leftToRight + "\u200f"
	// sentenceEnds are the full stops of the scripts that WhatsApp is translated into.
	sentenceEnds = ".。।۔"
)

// isInvisible is true for direction marks, embeddings and isolates, and stray byte-order marks. It is false for
// joiners, which belong to emoji and to Persian words.
func isInvisible(r rune) bool {
	return r >= utf8.RuneSelf && (r == '\ufeff' || unicode.Is(unicode.Bidi_Control, r))
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || isInvisible(r) }

// isPadding is true for white space and byte-order marks, but not for direction marks, which a keyboard may have typed.
func isPadding(r rune) bool { return unicode.IsSpace(r) || r == '\ufeff' }

func trim(s string) string { return strings.TrimFunc(s, isBlank) }

// visible is s without invisible characters, and with plain spaces.
func visible(s string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case isInvisible(r):
			return -1
		case r == '\u00a0' || r == '\u202f':
			return ' '
		}
		return r
	}, trim(s))
}

// fold brings text to the form of the word lists: visible, in lower case and without a closing full stop.
func fold(s string) string {
	s = norm.NFC.String(strings.TrimRight(visible(s), sentenceEnds))
	return strings.ReplaceAll(strings.ToLower(s), "’", "'")
}

// cutBracketed splits off a few words in brackets that open s.
func cutBracketed(s string, opening, closing byte) (words, rest string, found bool) {
	s = strings.TrimLeftFunc(s, isBlank)
	if s == "" || s[0] != opening {
		return "", "", false
	}
	end := strings.IndexByte(s[:min(len(s), maxPlaceholder)], closing)
	if end < 0 || trim(s[1:end]) == "" || strings.Contains(s[:end], "\n") {
		return "", "", false
	}
	return s[1:end], strings.TrimLeftFunc(s[end+1:], unicode.IsSpace), true
}

// leadingMarks counts the direction marks that open s.
func leadingMarks(s string) int {
	return (len(s) - len(strings.TrimLeft(s, directionMarks))) / len(leftToRight)
}

// cutLastMark splits s at its last direction mark.
func cutLastMark(s string) (before, after string, found bool) {
	i := strings.LastIndexAny(s, directionMarks)
	if i < 0 {
		return "", s, false
	}
	return s[:i], s[i+len(leftToRight):], true
}

// digitValue reads a decimal digit of any script.
func digitValue(r rune) (int, bool) {
	if r < utf8.RuneSelf {
		return int(r - '0'), '0' <= r && r <= '9'
	}
	// Unicode lays out every set of digits in a run from zero to nine.
	run := 0
	for unicode.IsDigit(r - rune(run)) {
		run++
	}
	return (run + 9) % 10, run > 0
}
