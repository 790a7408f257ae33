package config

import (
	"fmt"
	"slices"
	"strings"
)

// maxIgnored bounds the work that a file full of mistakes can cause.
const maxIgnored = 20

// Needs are the settings that a command depends on, so that it can go on past a mistake in any other. Each is a key
// such as "bot.retention", which takes in the groups' own values of it, or a section such as "embeddings.".
// Nil means every setting.
type Needs []string

// includes reports whether a known key is needed.
func (n Needs) includes(key string) bool {
	key = generalKey(key)
	return slices.ContainsFunc(n, func(needed string) bool {
		isSection := strings.HasSuffix(needed, ".")
		return key == needed || (isSection && strings.HasPrefix(key, needed))
	})
}

// generalKey names the setting that a group's key overrides. It returns any other key as it is.
func generalKey(key string) string {
	section, short := splitKey(key)
	switch {
	case section != groupsSection, short == "name", short == "id":
		return key
	case short == "timezone":
		return short
	case short == "bot_name":
		return "bot.name"
	}
	return "bot." + short
}

// mayInclude reports whether a key, as it was written, could be meant for a setting that is needed. An unknown key
// could be, unless it looks like no needed key of any section, and is a slip for a key of its own section or belongs
// at the top of the file. Other sections' keys have names such as "keep" and "url", which could mean anything.
func (n Needs) mayInclude(written string) bool {
	known := keyNames(slices.Concat(new(draft).keys(), prefixKeys(groupsSection, new(groupDraft).keys())))
	if slices.Contains(known, written) {
		return n.includes(written)
	}
	section, short := splitKey(written)
	isSlip := false
	for _, key := range known {
		keySection, keyShort := splitKey(key)
		if editDistance(strings.ToLower(short), keyShort) > maxTypos {
			continue
		}
		if n.includes(key) {
			return true
		}
		isSlip = isSlip || keySection == section || key == short
	}
	return !isSlip
}

// ignoreIfUnneeded returns a mistake in a key, unless the reading can do without that key. Then it records the
// mistake, and returns nil.
func (l *loader) ignoreIfUnneeded(key string, mistake error) error {
	if mistake == nil {
		return nil
	}
	if l.needs == nil || l.needs.mayInclude(key) {
		return mistake
	}
	if len(l.ignored) == maxIgnored {
		return fmt.Errorf("the settings have over %d mistakes, and the first is in %w", maxIgnored, l.ignored[0])
	}
	l.ignored = append(l.ignored, mistake)
	return nil
}

// parsePastBadEntries is parseDocument without the entries that are not TOML, as far as they aren't needed.
func (l *loader) parsePastBadEntries(path, text string) (document, error) {
	for {
		doc, mistake := parseDocument(path, text)
		if mistake == nil || l.needs == nil {
			return doc, mistake
		}
		bad, found := findBadEntry(text, mistake)
		if !found {
			return doc, mistake
		}
		if err := l.ignoreIfUnneeded(bad.key, mistake); err != nil {
			return doc, err
		}
		text = bad.textWithout
	}
}
