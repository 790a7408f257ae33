package phrase

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// fold writes a text in lower case and without accents or vowel signs. Letters that people type for each other
// become one.
func fold(text string) string {
	return strings.Map(foldRune, norm.NFD.String(text))
}

func foldRune(r rune) rune {
	switch {
	case r > unicode.MaxASCII && unicode.Is(unicode.Mn, r):
		return -1
	case r == '’':
		return '\''
	case r == 'ى':
		return 'ي'
	case r == 'ة':
		return 'ه'
	}
	return unicode.ToLower(r)
}

// Spells reports whether typed words are a spelling of a command in the table's language, in any letter case.
// Accents on Latin letters may be left out but not added, since that makes another word: the Portuguese "já" is not
// the German "ja".
func (t Table) Spells(verb Verb, typed string) bool {
	typed = norm.NFC.String(typed)
	folded := fold(typed)
	spaces := strings.Count(typed, " ")
	return slices.ContainsFunc(t.Commands.Verbs[verb], func(spelling string) bool {
		if strings.Count(spelling, " ") != spaces || fold(spelling) != folded {
			return false
		}
		return !hasLatinAccent(typed) || strings.EqualFold(typed, spelling)
	})
}

func hasLatinAccent(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool {
		return r > unicode.MaxASCII && unicode.Is(unicode.Latin, r)
	})
}

// IsYesOnlyWhereAsked reports whether a word for yes has another meaning elsewhere. It then counts only as the
// answer to a question in its own language. "Si" is also "if", "sim" is a phone's card, and "ja" is a laugh in
// Spanish, "already" in Portuguese and "I" in Polish.
func IsYesOnlyWhereAsked(typed string) bool {
	return !hasLatinAccent(norm.NFC.String(typed)) && slices.Contains([]string{"si", "sim", "ja"}, fold(typed))
}
