package gap

import (
	"cmp"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/store"
	"beckon/internal/terms"
)

// likeGap returns the number of the oldest gap whose questions are all like a wording, or zero. Being like one of them
// isn't enough: "the fee" is like both "the locker fee" and "the junior fee", which aren't like each other.
func likeGap(gaps []store.Gap, wording string) int64 {
	words := mainWords(wording)
	isUnlike := func(q store.GapQuestion) bool { return !areAlike(words, mainWords(q.Wording)) }
	for _, g := range gaps {
		if !slices.ContainsFunc(g.Questions, isUnlike) {
			return g.ID
		}
	}
	return 0
}

// forms are the strict terms of one word. A Hebrew word has several.
type forms []string

func mainWords(text string) []forms {
	var words []forms
	for _, word := range terms.Query(text) {
		words = append(words, terms.Strict(word.Text))
	}
	return words
}

// areAlike reports whether one question has all of the other's main words, and at most as many again. If each has a
// word that the other lacks, that word may well be what it asks about.
func areAlike(a, b []forms) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	inLonger := slices.Concat(b...)
	isMissing := func(word forms) bool {
		return !slices.ContainsFunc(word, func(term string) bool { return slices.Contains(inLonger, term) })
	}
	return len(b) <= 2*len(a) && !slices.ContainsFunc(a, isMissing)
}

// Askers counts the members who asked a gap's questions.
func Askers(g store.Gap) int {
	askers := map[chat.MemberID]bool{}
	for _, q := range g.Questions {
		askers[q.Asker] = true
	}
	return len(askers)
}

// MostAskedFirst orders gaps by their askers, so that no one member can move a gap up. Then the older comes first.
func MostAskedFirst(a, b store.Gap) int {
	return cmp.Or(cmp.Compare(Askers(b), Askers(a)), cmp.Compare(a.ID, b.ID))
}

// Wordings returns the different ways in which a gap was asked, oldest first.
func Wordings(g store.Gap) []string {
	var wordings []string
	for _, q := range g.Questions {
		words := terms.Split(q.Wording)
		isSame := func(earlier string) bool { return slices.Equal(terms.Split(earlier), words) }
		if !slices.ContainsFunc(wordings, isSame) {
			wordings = append(wordings, q.Wording)
		}
	}
	return wordings
}

// WasDisliked reports whether one of a gap's questions is there for a thumbs-down on its answer.
func WasDisliked(g store.Gap) bool {
	return slices.ContainsFunc(g.Questions, func(q store.GapQuestion) bool { return q.DislikedPost != "" })
}
