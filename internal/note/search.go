// Package note reads what members say about notes, and compares notes by their words. It decides from values alone.
package note

import (
	"cmp"
	"math"
	"slices"

	"beckon/internal/store"
	"beckon/internal/terms"
)

// titleWeight is how much more a word counts in a note's title than in its text.
const titleWeight = 1.5

// match is how well a note fits some words.
type match struct {
	note  store.Lesson
	score float64
	// words counts those that the note has.
	words int
}

// Search returns the notes that have any main word of a text, the best first.
func Search(notes []store.Lesson, text string) []store.Lesson {
	return notesOf(rank(notes, terms.Query(text)))
}

// Answering returns the notes that have at least a third of a question's main words. Organisers' notes come first,
// so that a member can't push one aside by repeating its words.
func Answering(notes []store.Lesson, question string) []store.Lesson {
	words := terms.Query(question)
	return answeringAmong(rank(notes, words), words)
}

// answeringAmong is Answering for notes that are ranked already.
func answeringAmong(ranked []match, words []terms.Word) []store.Lesson {
	matches := slices.DeleteFunc(slices.Clone(ranked), func(m match) bool { return 3*m.words < len(words) })
	answering := notesOf(matches)
	slices.SortStableFunc(answering, organisersFirst)
	return answering
}

// ByUsefulness returns all of the notes, in the order in which a prompt for this question should take them.
func ByUsefulness(notes []store.Lesson, question string) []store.Lesson {
	unmatched := slices.Clone(notes)
	slices.SortFunc(unmatched, func(a, b store.Lesson) int { return cmp.Or(organisersFirst(a, b), newestFirst(a, b)) })
	words := terms.Query(question)
	ranked := rank(notes, words)
	var ordered []store.Lesson
	isTaken := map[int64]bool{}
	for _, n := range slices.Concat(answeringAmong(ranked, words), notesOf(ranked), unmatched) {
		if !isTaken[n.ID] {
			isTaken[n.ID] = true
			ordered = append(ordered, n)
		}
	}
	return ordered
}

// rank scores the notes that have any of the words. A word that few notes have counts for more.
func rank(notes []store.Lesson, words []terms.Word) []match {
	matches := make([]match, len(notes))
	inNote, inTitle := make([][]string, len(notes)), make([][]string, len(notes))
	for i, n := range notes {
		matches[i].note = n
		inNote[i] = terms.Index(n.Words())
		inTitle[i] = terms.Index(n.Title)
	}
	for _, word := range words {
		var holders []int
		for i := range notes {
			if holds(inNote[i], word) {
				holders = append(holders, i)
			}
		}
		for _, i := range holders {
			weight := math.Log(1 + float64(len(notes))/float64(len(holders)))
			if holds(inTitle[i], word) {
				weight *= titleWeight
			}
			matches[i].score += weight
			matches[i].words++
		}
	}
	matches = slices.DeleteFunc(matches, func(m match) bool { return m.words == 0 })
	slices.SortFunc(matches, func(a, b match) int {
		return cmp.Or(cmp.Compare(b.score, a.score), organisersFirst(a.note, b.note), newestFirst(a.note, b.note))
	})
	return matches
}

// holds reports whether a text with these terms, which are sorted, has a word in any of its forms.
func holds(indexed []string, word terms.Word) bool {
	return slices.ContainsFunc(word.Forms, func(form string) bool {
		_, found := slices.BinarySearch(indexed, form)
		return found
	})
}

func notesOf(matches []match) []store.Lesson {
	notes := make([]store.Lesson, len(matches))
	for i, m := range matches {
		notes[i] = m.note
	}
	return notes
}

func organisersFirst(a, b store.Lesson) int {
	switch {
	case a.ByOrganiser == b.ByOrganiser:
		return 0
	case a.ByOrganiser:
		return -1
	}
	return 1
}

func newestFirst(a, b store.Lesson) int { return cmp.Compare(b.ID, a.ID) }
