package config

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// maxNamingBytes is how far into a text a group's name is looked for, and maxNameBytes how long it may be there.
	maxNamingBytes = 1000
	maxNameBytes   = 400
	// nameSeparators may stand between a group's name and the rest of a text.
	nameSeparators = " \t\r\n:,;،–—"
)

// GroupNamedIn finds the listed group that a message in an owner's direct chat is about, and returns the text without
// its name. The name comes first, as in "Family: when is the dentist?", or follows "in", as in "what did I miss in
// Family?". A text that names none is about the only group, if just one is listed.
func (s *Settings) GroupNamedIn(text string) (group Group, rest string, found bool) {
	text = strings.TrimLeftFunc(text, isSpaceOrInvisible)
	if group, after, found := s.cutGroupName(text); found {
		return group, joinAroundName("", after), true
	}
	if group, rest, found := s.cutNameAfterPreposition(text); found {
		return group, rest, true
	}
	if len(s.Groups) == 1 {
		return s.Groups[0], strings.TrimSpace(text), true
	}
	return Group{}, strings.TrimSpace(text), false
}

// IsHeadedByGroupName reports whether a text begins with a group's name that is set apart from its own words, as in
// "Choir: when is practice?". In "Choir practice is when?", the name is one of those words.
func (s *Settings) IsHeadedByGroupName(text string) bool {
	_, after, found := s.cutGroupName(strings.TrimLeftFunc(text, isSpaceOrInvisible))
	next, _ := utf8.DecodeRuneInString(strings.TrimLeft(after, " "))
	return found && !isLetterOrDigit(next)
}

// WithoutGroupName takes a group's name from the start of a text, or words such as "in Family" out of it.
func WithoutGroupName(text, name string) string {
	onlyThatGroup := Settings{Groups: []Group{{Name: name}}}
	_, rest, _ := onlyThatGroup.GroupNamedIn(text)
	return rest
}

// cutNameAfterPreposition finds the first "in Family" in a text, and returns the text without those words.
func (s *Settings) cutNameAfterPreposition(text string) (group Group, rest string, found bool) {
	for start := range text {
		if start > maxNamingBytes {
			break
		}
		if !isWordBoundary(text, start) {
			continue
		}
		if group, after, found := s.cutPrepositionAndName(text[start:]); found {
			return group, joinAroundName(text[:start], after), true
		}
	}
	return Group{}, "", false
}

// prepositions are the ways to say "in" before a group's name, in the languages of the bot's phrases.
func prepositions() []string {
	return []string{
		"in ", "in the ", "in der gruppe ", "im ", "en ", "en el grupo ", "dans ", "dans le groupe ",
		"em ", "na ", "no grupo ", "в ", "в группе ", "في ", "في مجموعة ", "ב", "ב-", "ב־", "בקבוצת ", "בקבוצה ",
	}
}

// cutPrepositionAndName reads "in Family" or "in the Family group" from the start of a text.
func (s *Settings) cutPrepositionAndName(text string) (group Group, after string, found bool) {
	for _, preposition := range prepositions() {
		if len(text) < len(preposition) || !strings.EqualFold(text[:len(preposition)], preposition) {
			continue
		}
		group, after, found = s.cutGroupName(text[len(preposition):])
		if !found {
			continue
		}
		const noun = "group"
		after = strings.TrimLeft(after, " ")
		if strings.HasPrefix(after, noun) && isWordBoundary(after, len(noun)) {
			after = after[len(noun):]
		}
		return group, after, true
	}
	return Group{}, "", false
}

// cutGroupName reads the longest name of a listed group from the start of a text.
func (s *Settings) cutGroupName(text string) (group Group, after string, found bool) {
	for end := min(len(text), maxNameBytes); end > 0; end-- {
		if !isWordBoundary(text, end) {
			continue
		}
		if group, found := s.groupCalled(text[:end]); found {
			return group, text[end:], true
		}
	}
	return Group{}, "", false
}

// groupCalled finds a group by its name. The emoji around a name may be left out, unless they alone tell two groups
// apart.
func (s *Settings) groupCalled(typed string) (Group, bool) {
	if withoutSpaces(typed) == "" {
		return Group{}, false
	}
	var alike []Group
	for _, group := range s.Groups {
		if sameName(group.Name, typed) {
			return group, true
		}
		if sameName(strings.TrimFunc(group.Name, isDecoration), typed) {
			alike = append(alike, group)
		}
	}
	if len(alike) != 1 {
		return Group{}, false
	}
	return alike[0], true
}

// joinAroundName closes the gap that a group's name leaves in a text.
func joinAroundName(before, after string) string {
	before = strings.TrimRight(before, nameSeparators)
	after = strings.TrimPrefix(strings.TrimLeft(after, nameSeparators), "- ")
	after = strings.TrimSpace(after)
	if before == "" || !strings.ContainsFunc(after, isLetterOrDigit) {
		return before + after
	}
	return before + " " + after
}

// isWordBoundary reports whether a byte offset is outside any character and any word, such as "Family's".
func isWordBoundary(text string, offset int) bool {
	if offset == 0 || offset == len(text) {
		return true
	}
	if !utf8.RuneStart(text[offset]) {
		return false
	}
	previous, _ := utf8.DecodeLastRuneInString(text[:offset])
	next, size := utf8.DecodeRuneInString(text[offset:])
	if slices.Contains([]rune("'’-"), next) {
		next, _ = utf8.DecodeRuneInString(text[offset+size:])
	}
	return !isLetterOrDigit(previous) || !isLetterOrDigit(next)
}

func isLetterOrDigit(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func isSpaceOrInvisible(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

// isDecoration reports whether a character is part of an emoji, or the space beside one.
func isDecoration(r rune) bool {
	return isSpaceOrInvisible(r) || unicode.In(r, unicode.So, unicode.Sk, unicode.Variation_Selector)
}
