package phrase

import (
	"strings"
	"unicode"
)

// Lang is a language that has a table, as its ISO 639-1 code. The values are part of the stored format.
type Lang string

// The languages.
const (
	LangEnglish Lang = "en"
	LangHebrew  Lang = "he"
)

// All returns every table.
func All() []Table { return []Table{English(), Hebrew()} }

// In returns a language's table, or the English one if it has none.
func In(lang Lang) Table {
	if lang == LangHebrew {
		return Hebrew()
	}
	return English()
}

// For returns the table in the language of a member's text.
func For(text string) Table { return In(Detect(text)) }

// Detect tells the language of a member's text. It is Hebrew if at least a third of its words are,
// since Hebrew speakers mix in English more than the other way round.
func Detect(text string) Lang {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsMark(r) }
	isHebrew := func(r rune) bool { return unicode.Is(unicode.Hebrew, r) }
	var words, hebrewWords int
	for word := range strings.FieldsFuncSeq(text, isSeparator) {
		words++
		if strings.ContainsFunc(word, isHebrew) {
			hebrewWords++
		}
	}
	if hebrewWords > 0 && 3*hebrewWords >= words {
		return LangHebrew
	}
	return LangEnglish
}
