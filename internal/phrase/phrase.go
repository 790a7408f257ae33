// Package phrase holds the texts that members read, in one table per language.
package phrase

import "unicode"

// Table is everything that the bot says in its own words, in one language.
type Table struct {
	Apology string
}

// For returns the table in the language of a member's text: Hebrew if a good part of its letters
// are, since Hebrew speakers mix in English words more than the other way round.
func For(text string) Table {
	var hebrewLetters, otherLetters int
	for _, r := range text {
		switch {
		case unicode.Is(unicode.Hebrew, r):
			hebrewLetters++
		case unicode.IsLetter(r):
			otherLetters++
		}
	}
	if hebrewLetters > 0 && 2*hebrewLetters >= otherLetters {
		return Hebrew()
	}
	return English()
}
