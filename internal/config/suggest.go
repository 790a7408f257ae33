package config

import (
	"fmt"
	"slices"
	"strings"
)

// maxTypos is how far a key may be from a known one, and still be taken for a slip.
const maxTypos = 2

// suggestKey says what to write in place of an unknown key, given the keys that would be accepted.
func suggestKey(name string, keys []key) string {
	section, short := splitKey(name)
	// Someone who writes "enabled" here wants to silence the bot.
	isAboutBot := section == "" || section == "bot" || section == groupsSection
	if short == "enabled" && isAboutBot {
		return `to silence the bot, remove this line and run "beckon off"; it then still remembers what is said`
	}
	if advice := suggestMove(name); advice != "" {
		return advice
	}
	return suggestSpelling(name, keys)
}

// suggestMove says where a real key or section that is in the wrong place belongs. Otherwise it returns "".
func suggestMove(name string) string {
	_, short := splitKey(name)
	for _, known := range Keys() {
		knownSection, knownShort := splitKey(known)
		if name == knownSection {
			return "write it as a section: " + strings.Join(headersOf(new(draft).keys()), ", ")
		}
		if knownShort != short {
			continue
		}
		if knownSection == "" {
			return "move it to the top of the file, above the first section"
		}
		// A stray "enabled" is never sent to another section: under [whatsapp] it would cut the link.
		if knownSection != groupsSection && short != "enabled" {
			return fmt.Sprintf("move it under [%s]", knownSection)
		}
	}
	return ""
}

// suggestSpelling names the key of the same section that is spelt most alike or, if none is close, lists them all.
func suggestSpelling(name string, keys []key) string {
	section, typed := splitKey(name)
	var candidates []string
	for _, k := range keys {
		if knownSection, knownShort := splitKey(k.name); knownSection == section {
			candidates = append(candidates, knownShort)
		}
	}
	// The section itself is unknown, so full names are compared.
	if candidates == nil {
		candidates = keyNames(keys)
		typed = name
	}
	if near, typos := nearest(strings.ToLower(typed), candidates); typos <= maxTypos {
		return fmt.Sprintf("did you mean %q?", near)
	}
	return "the keys here are " + strings.Join(candidates, ", ")
}

// nearest returns the candidate that is spelt most like word, and its edit distance from word.
func nearest(word string, candidates []string) (near string, typos int) {
	near = slices.MinFunc(candidates, func(a, b string) int { return editDistance(word, a) - editDistance(word, b) })
	return near, editDistance(word, near)
}

// editDistance is the Levenshtein distance: how many bytes must be added, removed or replaced to turn a into b.
func editDistance(a, b string) int {
	// row[j] is the distance from the part of a that has been read to the first j bytes of b.
	// previous is the same row as it was one byte of a earlier.
	row := make([]int, len(b)+1)
	previous := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		copy(previous, row)
		row[0] = i + 1
		for j := range len(b) {
			replaced := previous[j]
			if a[i] != b[j] {
				replaced++
			}
			row[j+1] = min(replaced, row[j]+1, previous[j+1]+1)
		}
	}
	return row[len(b)]
}
