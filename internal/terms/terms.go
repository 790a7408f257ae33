// Package terms turns text into the terms by which it is found.
package terms

import (
	"slices"
	"strings"
	"unicode"

	"github.com/kljensen/snowball/english"
)

// Version says which terms an index holds. It must rise whenever Index gives other terms for a text, so that the
// messages that are already stored are indexed again.
const Version = 2

// Word is a word of a query.
type Word struct {
	// Text is the word as Split gives it.
	Text string
	// Forms are its terms. A text that shares any of them holds the word.
	Forms []string
}

// Index returns the terms of a text, sorted and each once.
func Index(text string) []string {
	var all []string
	for _, word := range Split(text) {
		if !isStopWord(word) {
			all = append(all, forms(word)...)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Query returns the words of a text that say what it is about, each once.
func Query(text string) []Word {
	var words []Word
	seen := map[string]bool{}
	for _, word := range Split(text) {
		if isStopWord(word) {
			continue
		}
		wordForms := forms(word)
		closest := wordForms[0]
		if !seen[closest] {
			seen[closest] = true
			words = append(words, Word{Text: word, Forms: wordForms})
		}
	}
	return words
}

// Closest returns the term that is closest to a word from Split. If Index keeps the word at all, it gives this term.
func Closest(word string) string {
	if isAllASCIILetters(word) {
		return english.Stem(baseForm(word), true)
	}
	return word
}

// forms returns a word's terms. There is at least one, and the closest to the word comes first.
func forms(word string) []string {
	if isAllHebrew(word) {
		return hebrewForms(word)
	}
	return []string{Closest(word)}
}

// isAllASCIILetters expects a word from Split, which is in lower case.
func isAllASCIILetters(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
}

func isAllHebrew(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return !unicode.Is(unicode.Hebrew, r) })
}

// isStopWord reports whether a word is too common to be worth searching for, as "the" is.
func isStopWord(word string) bool { return isEnglishStopWord(word) || isHebrewStopWord(word) }
