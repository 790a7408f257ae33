package evaluate

import (
	"fmt"
	"slices"
	"strings"

	"beckon/internal/store"
)

func judgeNotes(wanted Optional[[]Spellings], notes []store.Lesson) []string {
	var texts []string
	for _, note := range notes {
		texts = append(texts, note.Title+": "+note.Text)
	}
	return judgeTexts("notes", wanted, texts)
}

func judgeGaps(wanted Optional[[]Spellings], open []store.Gap) []string {
	var texts []string
	for _, gap := range open {
		var wordings []string
		for _, question := range gap.Questions {
			wordings = append(wordings, question.Wording)
		}
		texts = append(texts, strings.Join(wordings, " / "))
	}
	return judgeTexts("gaps", wanted, texts)
}

// judgeTexts wants exactly one text for each list of spellings.
func judgeTexts(field string, wanted Optional[[]Spellings], texts []string) []string {
	if !wanted.Given || pairsUp(wanted.Value, texts, Spellings.areIn) {
		return nil
	}
	var expected, found []string
	for _, spellings := range wanted.Value {
		expected = append(expected, spellings.String())
	}
	for _, text := range texts {
		found = append(found, fmt.Sprintf("%q", text))
	}
	return []string{describeMismatch(field, expected, found)}
}

// storedList is a title and the texts of its items.
type storedList struct {
	title string
	items []string
}

func listsOf(items []store.Lesson) []storedList {
	var lists []storedList
	for _, item := range items {
		index := slices.IndexFunc(lists, func(list storedList) bool { return item.HasTitle(list.title) })
		if index < 0 {
			index = len(lists)
			lists = append(lists, storedList{title: item.Title})
		}
		lists[index].items = append(lists[index].items, item.Text)
	}
	return lists
}

func judgeLists(wanted Optional[[]ExpectedList], items []store.Lesson) []string {
	lists := listsOf(items)
	if !wanted.Given || pairsUp(wanted.Value, lists, ExpectedList.fits) {
		return nil
	}
	var expected, found []string
	for _, list := range wanted.Value {
		expected = append(expected, list.describe())
	}
	for _, list := range lists {
		found = append(found, fmt.Sprintf("%q with %q", list.title, list.items))
	}
	return []string{describeMismatch("lists", expected, found)}
}

func (e ExpectedList) fits(list storedList) bool {
	if e.Title.Given && !e.Title.Value.areIn(list.title) {
		return false
	}
	return pairsUp(e.Items, list.items, Spellings.areIn)
}

func (e ExpectedList) describe() string {
	title := "any title"
	if e.Title.Given {
		title = e.Title.Value.String()
	}
	var items []string
	for _, spellings := range e.Items {
		items = append(items, spellings.String())
	}
	return fmt.Sprintf("%s with [%s]", title, strings.Join(items, ", "))
}
