// Package trigger decides from a message's words whether it calls the bot.
package trigger

import (
	"strings"
	"unicode"

	"beckon/internal/lazyregexp"
)

// These match folded text.
var (
	linkOrEmail = lazyregexp.New(`(?:[a-z]+://|\bwww\.|[a-z0-9]\.[a-z]{2,}(?::[0-9]+)?(?:/|\?\w+=))\S*` +
		`|[\w.+-]+@[\w-]+\.[a-z][\w.-]*`)
	hebrewPrefix = lazyregexp.New(`(?:^|[^\pL\pN])(ו?[ובלמשהכ]-?)$`)
	// nameContinuation is what turns a name into a domain, an address or a longer handle.
	nameContinuation = lazyregexp.New(`^(?:[.@][a-z0-9]|_+[\pL\pN])`)
	possessive       = lazyregexp.New(`^'s\b`)
)

// span is a range of bytes in a folded text.
type span struct{ start, end int }

// isBetterThan prefers the earlier of two matches, and the longer of two that start together.
func (s span) isBetterThan(other span) bool {
	if s.start != other.start {
		return s.start < other.start
	}
	return s.end > other.end
}

// Find reports whether the text holds one of the triggers as a word of its own, outside any link or
// email address. rest is the trimmed text, without the first trigger and the comma or colon by it.
func Find(text string, triggers []string) (rest string, found bool) {
	f := fold(text)
	var best span
	for _, trigger := range triggers {
		match, ok := locate(f.text, strings.TrimSpace(fold(trigger).text))
		if ok && (!found || match.isBetterThan(best)) {
			best = match
			found = true
		}
	}
	if !found {
		return strings.TrimFunc(text, isBlank), false
	}
	best = widen(f.text, best)
	return closeGap(text[:f.origin[best.start]], text[f.origin[best.end]:]), true
}

// locate finds the first place where a trigger is a word of its own. Both texts must be folded.
func locate(text, trigger string) (span, bool) {
	if trigger == "" || !strings.Contains(text, trigger) {
		return span{}, false
	}
	var links [][]int
	// The pattern is slow, and every link or address has one of these.
	if strings.ContainsAny(text, ".:") {
		links = linkOrEmail.FindAllStringIndex(text, -1)
	}
	for from := 0; ; {
		i := strings.Index(text[from:], trigger)
		if i < 0 {
			return span{}, false
		}
		match := span{from + i, from + i + len(trigger)}
		from = match.start + 1
		for len(links) > 0 && links[0][1] <= match.start {
			links = links[1:]
		}
		isInLink := len(links) > 0 && links[0][0] <= match.start
		if isInLink || !endsWord(trigger, text[match.end:]) {
			continue
		}
		if start, ok := wordStart(text, match.start); ok {
			return span{start, match.end}, true
		}
	}
}

// endsWord reports whether the text after a trigger leaves it a whole word, as "claudette" and "claude.ai" don't.
func endsWord(trigger, after string) bool {
	// A mark makes another character of the trigger's last, as it makes "が" of "か".
	if unicode.IsMark(firstRune(after)) {
		return false
	}
	if !isWordChar(lastRune(trigger)) {
		return true
	}
	return !isWordChar(firstRune(after)) && !nameContinuation.MatchString(after)
}

// wordStart reports whether a word begins at the offset, and moves it back over an @ and a Hebrew prefix.
func wordStart(text string, start int) (int, bool) {
	if strings.HasSuffix(text[:start], "@") {
		start--
	}
	before := text[:start]
	tagged := text[start] == '@'
	// Without the @ or a hyphen, a prefix can't be told from the first letter of another name.
	if tagged || strings.HasSuffix(before, "-") {
		const longestMatch = 16
		near := max(0, start-longestMatch)
		if match := hebrewPrefix.FindStringSubmatchIndex(before[near:]); match != nil {
			return near + match[2], true
		}
	}
	before = strings.TrimSuffix(before, "_")
	if !tagged {
		before = strings.TrimSuffix(before, ".")
	}
	return start, !isWordChar(lastRune(before))
}

// widen extends a trigger's span over what would make no sense without it: a possessive, formatting marks on both
// sides, and one comma or colon.
func widen(text string, s span) span {
	s.end += len(possessive.FindString(text[s.end:]))
	punctuated := false
	for s.end < len(text) {
		next := text[s.end]
		isOnBothSides := s.start > 0 && text[s.start-1] == next
		switch {
		case !punctuated && (next == ',' || next == ':'):
			punctuated = true
		case isOnBothSides && strings.IndexByte("*_~`", next) >= 0:
			s.start--
		default:
			return s
		}
		s.end++
	}
	return s
}

// closeGap joins the texts that stood before and after a trigger. A line break beside the trigger stays.
func closeGap(before, after string) string {
	head := strings.TrimRightFunc(before, isBlank)
	tail := strings.TrimLeftFunc(after, isBlank)
	trimmed := before[len(head):] + after[:len(after)-len(tail)]
	endedSentence := tail == "" || strings.ContainsRune("?!.)", firstRune(after))
	gap := " "
	switch {
	case endedSentence:
		head = strings.TrimRight(head, ",:")
		gap = ""
	case strings.Contains(trimmed, "\n"):
		gap = "\n"
	}
	return strings.TrimFunc(head+gap+tail, isBlank)
}

func isBlank(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Bidi_Control, r) }

// Strip returns a text without its trigger, or unchanged if it has none.
func Strip(text string, triggers []string) string {
	if rest, found := Find(text, triggers); found {
		return rest
	}
	return text
}

// HasWords reports whether a text has a letter or a digit.
func HasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsNumber(r) })
}
