package config

import (
	"fmt"
	"slices"
	"strings"
)

// suggestKey says what to write in place of an unknown key, given the keys that would be taken.
func suggestKey(name string, keys []key) string {
	const maxTypos = 2
	section, short := splitKey(name)
	var siblings []string
	for _, k := range keys {
		if s, sibling := splitKey(k.name); s == section {
			siblings = append(siblings, sibling)
		}
	}
	// A stray "enabled" is never sent to another section: under [whatsapp] it would cut the link.
	if short == "enabled" && (section == "" || section == "bot" || section == groupsSection) {
		return `to silence the bot, remove this line and run "beckon off"; it then still remembers what is said`
	}
	for _, known := range Keys() {
		home, knownShort := splitKey(known)
		switch {
		case name == home:
			return "write it as a section: " + strings.Join(headersOf(new(draft).keys()), ", ")
		case knownShort == short && home == "":
			return "move it to the top of the file, above the first section"
		case knownShort == short && home != groupsSection && short != "enabled":
			return fmt.Sprintf("move it under [%s]", home)
		}
	}
	if siblings == nil {
		siblings, short = names(keys), name
	}
	if near, typos := nearest(strings.ToLower(short), siblings); typos <= maxTypos {
		return fmt.Sprintf("did you mean %q?", near)
	}
	return "the keys here are " + strings.Join(siblings, ", ")
}

func nearest(word string, candidates []string) (near string, typos int) {
	near = slices.MinFunc(candidates, func(a, b string) int { return editDistance(word, a) - editDistance(word, b) })
	return near, editDistance(word, near)
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0]++
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}
