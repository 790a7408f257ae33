// Package checklist reads what members say about lists, and works out how a list changes and how it is shown.
// It decides from values alone.
package checklist

import (
	"slices"

	"beckon/internal/store"
)

// List is the items that have one title, oldest first. A list without items doesn't exist.
type List struct {
	Title string
	Items []store.Lesson
}

// FromItems sorts one group's items into their lists, the oldest list first.
func FromItems(items []store.Lesson) []List {
	var lists []List
	places := map[string]int{}
	for _, item := range items {
		place, isKnown := places[item.Title]
		if !isKnown {
			place = placeOf(lists, item.Title)
		}
		if place < 0 {
			place = len(lists)
			lists = append(lists, List{Title: item.Title})
		}
		places[item.Title] = place
		lists[place].Items = append(lists[place].Items, item)
	}
	return lists
}

// Find returns the list that a title names. If there is none, it returns an empty one with that title.
func Find(lists []List, title string) (List, bool) {
	place := placeOf(lists, title)
	if place < 0 {
		return List{Title: title}, false
	}
	return lists[place], true
}

func placeOf(lists []List, title string) int {
	return slices.IndexFunc(lists, func(l List) bool { return SameTitle(l.Title, title) })
}

// Meant is Find for a title as someone said it. "The list" means the only one, if there is just one.
func Meant(lists []List, title string) (List, bool) {
	if IsUnnamed(title) && len(lists) == 1 {
		return lists[0], true
	}
	return Find(lists, title)
}

// Matching returns the items that a text names. Several members may each have added the same one. If none is the
// same as the text, the only one that has all of its words will do, as "6 eggs" does for "eggs".
func Matching(items []store.Lesson, text string) []store.Lesson {
	same := filter(items, func(item store.Lesson) bool { return SameItem(item.Text, text) })
	if len(same) > 0 {
		return same
	}
	longer := filter(items, func(item store.Lesson) bool { return Names(item.Text, text) })
	if slices.ContainsFunc(longer, func(item store.Lesson) bool { return !SameItem(item.Text, longer[0].Text) }) {
		return nil
	}
	return longer
}

// AddedBy returns the items that one member added.
func AddedBy(items []store.Lesson, member store.Member) []store.Lesson {
	return filter(items, func(item store.Lesson) bool { return item.Author.ID == member.ID })
}

// Has reports whether some items include this very one.
func Has(items []store.Lesson, item store.Lesson) bool {
	return slices.ContainsFunc(items, func(other store.Lesson) bool { return other.ID == item.ID })
}

func filter(items []store.Lesson, keep func(store.Lesson) bool) []store.Lesson {
	return slices.DeleteFunc(slices.Clone(items), func(item store.Lesson) bool { return !keep(item) })
}
