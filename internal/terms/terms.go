// Package terms turns text into the terms by which it is found.
package terms

import (
	"slices"
	"strings"
	"unicode"

	"github.com/kljensen/snowball/english"
)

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
		if found := forms(word); !seen[found[0]] {
			seen[found[0]] = true
			words = append(words, Word{word, found})
		}
	}
	return words
}

// forms returns at least one term, the closest to the word first.
func forms(word string) []string {
	switch {
	case !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' }):
		return []string{english.Stem(baseForm(word), true)}
	case !strings.ContainsFunc(word, func(r rune) bool { return !unicode.Is(unicode.Hebrew, r) }):
		return hebrewForms(word)
	}
	return []string{word}
}

func isStopWord(word string) bool { return isEnglishStopWord(word) || isHebrewStopWord(word) }
