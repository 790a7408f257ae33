package note

import (
	"slices"
	"strconv"
	"strings"

	"beckon/internal/store"
	"beckon/internal/terms"
)

// OnSameSubject returns the notes that a new one may be meant to replace, the likeliest first. It goes by their
// words, so it is never sure.
func OnSameSubject(notes []store.Lesson, newer store.Lesson) []store.Lesson {
	return slices.DeleteFunc(Search(notes, newer.Words()), func(older store.Lesson) bool {
		return !mayShareSubject(older, newer)
	})
}

func mayShareSubject(a, b store.Lesson) bool {
	if holdsAll(a.Words(), subjectWordsOf(subjectOf(b))) || holdsAll(b.Words(), subjectWordsOf(subjectOf(a))) {
		return true
	}
	inA, inB := subjectWordsOf(a.Text), subjectWordsOf(b.Text)
	if len(inA) == 0 || len(inB) == 0 {
		return false
	}
	// A statement usually begins with its subject.
	if holdsAll(inA[0].Text, inB[:1]) {
		return true
	}
	shared := countHeld(a.Text, inB)
	return shared >= 2 && 2*shared >= min(len(inA), len(inB))
}

// HasLikeTitle reports whether a note's title has the same main words as another title, as "The gate codes" and
// "gate-code" do.
func HasLikeTitle(n store.Lesson, title string) bool {
	return n.HasTitle(title) || holdsAll(n.Title, terms.Query(title)) && holdsAll(title, terms.Query(n.Title))
}

// Numbered reads a note's number, such as "3", "#3" or "note 3". It returns zero for any other name.
func Numbered(name string) int64 {
	fields, _ := cutOpening(fieldsOf(name), nouns)
	if len(fields) != 1 {
		return 0
	}
	digits := strings.Map(func(r rune) rune {
		if r >= '٠' && r <= '٩' {
			return r - '٠' + '0'
		}
		return r
	}, strings.Trim(fields[0], "#.!"))
	number, err := strconv.ParseInt(digits, 10, 64)
	if err != nil {
		return 0
	}
	return max(number, 0)
}

// Named returns the notes that some words may name: those that have the most of them, and at least half. It is sure
// if that is one note, whose title has them all.
func Named(notes []store.Lesson, name string) (named []store.Lesson, isSure bool) {
	if titled := Titled(notes, name); titled.ID != 0 {
		return []store.Lesson{titled}, true
	}
	words := namingWords(name)
	named = withMostOf(notes, words)
	if len(named) == 0 || 2*countHeld(named[0].Words(), words) < len(words) {
		return nil, false
	}
	return named, len(named) == 1 && holdsAll(named[0].Title, words)
}

// IsMeant reports whether a text names a note: by its number, or by more of its words than any other note has.
func IsMeant(notes []store.Lesson, n store.Lesson, text string) bool {
	fields := fieldsOf(text)
	for i, field := range fields {
		isNumber := strings.HasPrefix(field, "#") || i > 0 && isListed(fields[i-1], nouns)
		if isNumber && Numbered(field) == n.ID {
			return true
		}
	}
	named := withMostOf(notes, namingWords(text))
	return len(named) == 1 && named[0].ID == n.ID
}

// SharesWord reports whether a text has a main word of a note.
func SharesWord(n store.Lesson, text string) bool {
	return countHeld(n.Words(), subjectWordsOf(text)) > 0
}

// withMostOf returns the notes that have more of the words than the other notes do.
func withMostOf(notes []store.Lesson, words []terms.Word) []store.Lesson {
	matches := rank(notes, words)
	most := 0
	for _, m := range matches {
		most = max(most, m.words)
	}
	return notesOf(slices.DeleteFunc(matches, func(m match) bool { return m.words < most }))
}

// namingWords are those that say which note is meant.
func namingWords(name string) []terms.Word {
	return slices.DeleteFunc(terms.Query(name), func(word terms.Word) bool {
		return isListed(word.Text, nouns) || isListed(word.Text, labels)
	})
}

// subjectWordsOf returns a text's main words without its numbers, which are what changes.
func subjectWordsOf(text string) []terms.Word {
	return slices.DeleteFunc(terms.Query(text), func(word terms.Word) bool { return hasDigit(word.Text) })
}

func countHeld(text string, words []terms.Word) int {
	indexed := terms.Index(text)
	count := 0
	for _, word := range words {
		if holds(indexed, word) {
			count++
		}
	}
	return count
}

// holdsAll is false where there are no words.
func holdsAll(text string, words []terms.Word) bool {
	return len(words) > 0 && countHeld(text, words) == len(words)
}
