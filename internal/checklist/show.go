package checklist

import (
	"fmt"
	"slices"
	"strings"

	"beckon/internal/markup"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

// maxNameChars keeps a long name, which is repeated beside each item, from filling a message.
const maxNameChars = 25

// Show writes the list for a chat, with an item to a line.
func (l List) Show() string { return l.Title + ":\n• " + strings.Join(entries(l.Items), "\n• ") }

// Titles names some lists, each with the number of its items. It also returns an item of each, which has the title.
func Titles(lists []List) (text string, shown []store.Lesson) {
	var lines []string
	for _, l := range lists {
		lines = append(lines, fmt.Sprintf("• %s (%d)", l.Title, len(l.Items)))
		shown = append(shown, l.Items[0])
	}
	return strings.Join(lines, "\n"), shown
}

// InLine writes some items in one line.
func InLine(items []store.Lesson) string { return strings.Join(entries(items), ", ") }

// entries writes each item with who added it. One that several members added is written once, with all of them.
func entries(items []store.Lesson) []string {
	var texts []string
	var distinct []itemName
	names := map[string][]string{}
	for _, item := range items {
		text, split := item.Text, splitItem(item.Text)
		if place := slices.IndexFunc(distinct, split.isSame); place >= 0 {
			text = texts[place]
		} else {
			texts = append(texts, text)
			distinct = append(distinct, split)
		}
		if item.Author.ID != 0 {
			names[text] = append(names[text], markup.Cut(item.Author.Label(), maxNameChars))
		}
	}
	for i, text := range texts {
		if len(names[text]) > 0 {
			texts[i] = fmt.Sprintf("%s (%s)", text, strings.Join(names[text], ", "))
		}
	}
	return texts
}

// Describe says what changed, and then shows the list. What was removed is written out, so that it can be put back.
func (o Outcome) Describe(say phrase.Lists) string {
	var lines []string
	if len(o.Removed) > 0 {
		lines = append(lines, fmt.Sprintf(say.Removed, InLine(o.Removed)))
	}
	if o.Gone > 0 {
		lines = append(lines, fmt.Sprintf(say.Gone, o.Gone))
	}
	if len(o.Unknown) > 0 {
		lines = append(lines, fmt.Sprintf(say.NotThere, strings.Join(o.Unknown, ", ")))
	}
	if len(o.Added) > 0 {
		added := make([]string, len(o.Added))
		for i, addition := range o.Added {
			added[i] = addition.Text
		}
		lines = append(lines, fmt.Sprintf(say.Added, strings.Join(added, ", ")))
	}
	if len(o.AlreadyThere) > 0 {
		lines = append(lines, fmt.Sprintf(say.AlreadyThere, InLine(o.AlreadyThere)))
	}
	if len(o.List.Items) == 0 {
		lines = append(lines, fmt.Sprintf(say.Emptied, o.List.Title))
	} else {
		lines = append(lines, o.List.Show())
	}
	return strings.Join(lines, "\n")
}
