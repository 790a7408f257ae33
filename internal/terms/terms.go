// Package terms turns text into the terms by which it is found.
package terms

import (
	"slices"
	"strings"
	"unicode"

	"github.com/blevesearch/snowballstem/english"
)

// Version says which terms an index holds. It must rise whenever Index gives other terms for a text, so that the
// messages that are already stored are indexed again.
const Version = 2

// Word is a word of a query.
type Word struct {
	// Text is the word as Split gives it.
	Text string
	// Forms are its terms, the closest first. A text that shares any of them holds the word.
	Forms []string
}

// Index returns the terms by which a search finds a text, sorted and each once.
func Index(text string) []string {
	words := Split(text)
	guessed := guessLanguages(words)
	var all []string
	for _, word := range words {
		if !isStopWord(word) {
			all = append(all, forms(word, guessed)...)
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Strict returns the terms that show whether one text repeats words of another, sorted and each once. It leaves out
// the looser stems of Index, which unrelated words may share. A Hebrew word keeps its forms, since a text that
// repeats it often attaches other particles.
func Strict(text string) []string {
	var all []string
	for _, word := range Split(text) {
		switch {
		case isStopWord(word):
		case isAllHebrew(word):
			all = append(all, hebrewForms(word)...)
		default:
			all = append(all, Closest(word))
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// Query returns the words of a text that say what it is about, each once.
func Query(text string) []Word {
	all := Split(text)
	guessed := guessLanguages(all)
	var words []Word
	seen := map[string]bool{}
	for _, word := range contentWords(all, guessed) {
		wordForms := forms(word, guessed)
		if plainSpelling(word) != word {
			// An index of version 1 holds such a word as it was spelled, and is searched until it is rebuilt.
			wordForms = append(wordForms, word)
		}
		closest := wordForms[0]
		if !seen[closest] {
			seen[closest] = true
			words = append(words, Word{Text: word, Forms: wordForms})
		}
	}
	return words
}

// contentWords leaves out a query's stop words, and the function words of the language that it seems to be in.
// It keeps the latter if there is nothing else, since "Hatte" or "Sobre" may then be a name.
func contentWords(words []string, guessed guess) []string {
	indexed := slices.DeleteFunc(slices.Clone(words), isStopWord)
	content := slices.DeleteFunc(slices.Clone(indexed), guessed.isFunctionWord)
	if len(content) == 0 {
		return indexed
	}
	return content
}

// Closest returns the term that is closest to a word from Split. If Index keeps the word at all, it gives this term.
func Closest(word string) string {
	word = plainSpelling(word)
	if isAllASCIILetters(word) {
		return runSnowball(english.Stem, baseForm(word))
	}
	return word
}

// forms returns a word's terms, each once. There is at least one, and the closest to the word comes first.
func forms(word string, guessed guess) []string {
	if isAllHebrew(word) {
		return hebrewForms(word)
	}
	found := []string{Closest(word)}
	for _, stem := range stems(plainSpelling(word), guessed) {
		if stem != "" && !slices.Contains(found, stem) {
			found = append(found, stem)
		}
	}
	return found
}

// stems returns a word's stems in the languages other than English and Hebrew.
func stems(word string, guessed guess) []string {
	switch {
	case isAllASCIILetters(word):
		return latinStems(word, guessed.languagesOf(word))
	case isAllIn(unicode.Cyrillic, word):
		return []string{russianStem(word)}
	case isAllIn(unicode.Arabic, word):
		return arabicStems(word)
	case isAllIn(unicode.Devanagari, word):
		return []string{hindiStem(word)}
	}
	return nil
}

func latinStems(word string, languages []language) []string {
	var found []string
	for _, l := range languages {
		if !l.isFunctionWord(word) {
			found = append(found, l.stem(word))
		}
	}
	return found
}

// isAllASCIILetters expects a word from Split, which is in lower case.
func isAllASCIILetters(word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return r < 'a' || r > 'z' })
}

func isAllIn(script *unicode.RangeTable, word string) bool {
	return !strings.ContainsFunc(word, func(r rune) bool { return !unicode.Is(script, r) })
}

// isStopWord reports whether a word is too common to be worth indexing, as "the" is. The function words of
// latinLanguages are not, since German "war" and French "son" are English words too.
func isStopWord(word string) bool {
	return isEnglishStopWord(word) || isHebrewStopWord(word) ||
		isRussianFunctionWord(word) || isArabicFunctionWord(word) || isHindiFunctionWord(word)
}

func isAllHebrew(word string) bool { return isAllIn(unicode.Hebrew, word) }
