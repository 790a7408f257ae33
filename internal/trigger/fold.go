package trigger

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// folded is a text without the differences that a reader ignores: letter case, Unicode form,
// invisible marks, Hebrew vowel points and the kind or amount of white space.
type folded struct {
	text string
	// origin holds, for each byte of text and for its end, the offset in the original.
	origin []int
}

func fold(original string) folded {
	var text strings.Builder
	origin := make([]int, 0, len(original)+1)
	for at := 0; at < len(original); {
		size := max(1, norm.NFD.NextBoundaryInString(original[at:], true))
		for _, r := range norm.NFD.String(original[at : at+size]) {
			r = foldRune(r)
			isSecondSpace := r == ' ' && strings.HasSuffix(text.String(), " ")
			if isIgnorable(r) || isSecondSpace {
				continue
			}
			text.WriteRune(r)
			for len(origin) < text.Len() {
				origin = append(origin, at)
			}
		}
		at += size
	}
	return folded{text.String(), append(origin, len(original))}
}

func foldRune(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case r == '’' || r == '׳':
		return '\''
	case r == '־':
		return '-'
	case r == '＠':
		return '@'
	}
	// Going through upper case makes one letter of those with two lower forms, such as sigma.
	return unicode.ToLower(unicode.ToUpper(r))
}

// isIgnorable reports whether r is invisible or a Hebrew vowel point.
func isIgnorable(r rune) bool {
	return unicode.In(r, unicode.Cf, unicode.Variation_Selector) || unicode.IsMark(r) && unicode.Is(unicode.Hebrew, r)
}

// isWordChar reports whether r joins its neighbours in a word. It is false in scripts that put no spaces between
// words, so that a trigger is found in the middle of such a text.
func isWordChar(r rune) bool {
	return unicode.In(r, unicode.L, unicode.N, unicode.M) &&
		!unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

func firstRune(text string) rune {
	r, _ := utf8.DecodeRuneInString(text)
	return r
}

func lastRune(text string) rune {
	r, _ := utf8.DecodeLastRuneInString(text)
	return r
}
