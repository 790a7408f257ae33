package config

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"beckon/internal/lazyregexp"
)

const (
	// maxEntryLines is how far above a mistake the start of its entry is looked for.
	maxEntryLines = 200
	curlyQuotes   = "“”„‘’«»"
)

var (
	entryStart = lazyregexp.New(`^\s*([\w.-]+)\s*=(.*)`)
	// anotherKey matches a second setting that has run into an entry's value.
	anotherKey = lazyregexp.New(`[\s"'` + curlyQuotes + `][\w.-]+["']?\s*=`)
	// trailingHeader matches a section's header that has run into an entry's value.
	trailingHeader = lazyregexp.New(`(?m)[^\s\[]\s*\[+[\w.]+\]+\s*(#.*)?$`)
	// insideList matches a line that can only be the rest of a list.
	insideList = lazyregexp.New(`^\s*(["'#\]` + curlyQuotes + `]|$)`)
)

// badEntry is a "key = value" whose value is not TOML.
type badEntry struct {
	key string
	// textWithout is the file with empty lines in the entry's place, so that the other lines keep their numbers.
	textWithout string
}

// findBadEntry finds the entry that a syntax error is in. It reports false unless it is sure which setting that is,
// and that no other goes with it. So it never finds a section's header, or a key that is given twice.
func findBadEntry(text string, mistake error) (badEntry, bool) {
	located, isLocated := errors.AsType[*toml.DecodeError](mistake)
	if !isLocated {
		return badEntry{}, false
	}
	lines := strings.SplitAfter(text, "\n")
	row, _ := located.Position()
	above, start, found := parseAboveEntry(lines, min(row, len(lines))-1)
	if !found {
		return badEntry{}, false
	}
	parts := entryStart.FindStringSubmatch(lines[start])
	if parts == nil {
		return badEntry{}, false
	}
	name, value := parts[1], parts[2]
	end := start + 1
	isListOpen := strings.HasPrefix(strings.TrimSpace(value), "[") && !strings.Contains(value, "]")
	for isListOpen && end < len(lines) && insideList.MatchString(lines[end]) {
		value += "\n" + lines[end]
		isListOpen = !strings.Contains(lines[end], "]")
		end++
	}
	// Nothing shows where a broken text of several lines ends.
	isLongText := strings.Contains(value, `"""`) || strings.Contains(value, `'''`)
	holdsMore := anotherKey.MatchString(value) || trailingHeader.MatchString(value)
	if isLongText || holdsMore || isTOML(name+" = "+value) {
		return badEntry{}, false
	}
	section := above.tables[len(above.tables)-1]
	// A repeated key may be the only sign of a forgotten header, whose keys would count for the section above it.
	if section.has(name) || isSetBeforeNextHeader(lines[end:], name) {
		return badEntry{}, false
	}
	return badEntry{
		key:         section.fullName(entry{name: name}),
		textWithout: above.text + strings.Repeat("\n", end-start) + strings.Join(lines[end:], ""),
	}, true
}

func isSetBeforeNextHeader(lines []string, name string) bool {
	for _, line := range lines {
		if strings.HasPrefix(strings.TrimSpace(line), "[") {
			return false
		}
		if parts := entryStart.FindStringSubmatch(line); parts != nil && parts[1] == name {
			return true
		}
	}
	return false
}

// parseAboveEntry parses the lines above the entry that a bad line belongs to, and returns where that entry starts.
func parseAboveEntry(lines []string, badLine int) (above document, start int, found bool) {
	for start := badLine; start >= max(badLine-maxEntryLines, 0); start-- {
		above, err := parseDocument("", strings.Join(lines[:start], ""))
		if err == nil {
			return above, start, true
		}
	}
	return document{}, 0, false
}

func isTOML(text string) bool { return toml.Unmarshal([]byte(text), &struct{}{}) == nil }

// findCurlyQuote returns the first curly quote on a line that is not TOML, or "". Inside straight quotes, a curly
// one is ordinary text.
func findCurlyQuote(text string, row int) string {
	lines := strings.Split(text, "\n")
	line := lines[min(row, len(lines))-1]
	if isTOML(line) {
		return ""
	}
	for _, character := range line {
		if strings.ContainsRune(curlyQuotes, character) {
			return string(character)
		}
	}
	return ""
}
