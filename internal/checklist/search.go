package checklist

import (
	"cmp"
	"slices"
	"strings"

	"beckon/internal/store"
	"beckon/internal/terms"
)

// titleWeight is how much more a word counts in a list's title than among its items.
const titleWeight = 3

// Search returns the lists that have any main word of a text, the best first. Within each, the items that have one
// come first, so that they are the last to be left out.
func Search(lists []List, text string) []List {
	words := terms.Query(text)
	var found []List
	scores := map[string]int{}
	for _, l := range lists {
		var matching, others []store.Lesson
		var best int
		for _, item := range l.Items {
			count := countWords(item.Text, words) + countWords(item.Author.Name, words)
			best = max(best, count)
			if count > 0 {
				matching = append(matching, item)
			} else {
				others = append(others, item)
			}
		}
		scores[l.Title] = best + titleWeight*countWords(strings.Join(titleWords(l.Title), " "), words)
		if scores[l.Title] > 0 {
			found = append(found, List{Title: l.Title, Items: append(matching, others...)})
		}
	}
	slices.SortStableFunc(found, func(a, b List) int { return cmp.Compare(scores[b.Title], scores[a.Title]) })
	return found
}

// ByUsefulness returns all of the lists: those that Search finds, and then the others, the latest added to first.
func ByUsefulness(lists []List, question string) []List {
	found := Search(lists, question)
	others := slices.DeleteFunc(slices.Clone(lists), func(l List) bool { return placeOf(found, l.Title) >= 0 })
	slices.SortFunc(others, func(a, b List) int { return cmp.Compare(b.newest().ID, a.newest().ID) })
	return append(found, others...)
}

func (l List) newest() store.Lesson { return l.Items[len(l.Items)-1] }

// countWords counts the words that a text has, in any of their forms.
func countWords(text string, words []terms.Word) int {
	indexed := terms.Index(text)
	var count int
	for _, word := range words {
		if slices.ContainsFunc(word.Forms, func(form string) bool { return slices.Contains(indexed, form) }) {
			count++
		}
	}
	return count
}

// Repeated returns the items that share a word with a text. An item is often one word, which is too little for the
// test that messages get.
func Repeated(text string, items []store.Lesson) []store.Lesson {
	written := terms.Strict(text)
	isWritten := func(term string) bool {
		_, found := slices.BinarySearch(written, term)
		return found
	}
	return filter(items, func(item store.Lesson) bool {
		itemTerms := terms.Strict(item.Text)
		if len(itemTerms) == 0 {
			return Names(text, item.Text)
		}
		return slices.ContainsFunc(itemTerms, isWritten)
	})
}
