// Package trigger decides from a message's words whether it calls the bot.
package trigger

import (
	"regexp"
	"strings"
	"unicode"
)

// These match folded text.
var (
	linkOrEmail  = regexp.MustCompile(`(?:[a-z]+://|\bwww\.|[a-z0-9]\.[a-z]{2,}(?::[0-9]+)?(?:/|\?\w+=))\S*|[\w.+-]+@[\w-]+\.[a-z][\w.-]*`)
	hebrewPrefix = regexp.MustCompile(`(?:^|[^\pL\pN])(ו?[ובלמשהכ]-?)$`)
	// nameContinuation is what turns a name into a domain, an address or a longer handle.
	nameContinuation = regexp.MustCompile(`^(?:[.@][a-z0-9]|_+[\pL\pN])`)
	possessive       = regexp.MustCompile(`^'s\b`)
)

// span is a range of bytes in a folded text.
type span struct{ start, end int }

// Find reports whether the text holds one of the triggers as a word of its own, outside any link or
// email address. rest is the trimmed text, without the first trigger and the comma or colon by it.
func Find(text string, triggers []string) (rest string, found bool) {
	f := fold(text)
	var best span
	for _, trigger := range triggers {
		match, ok := locate(f.text, strings.TrimSpace(fold(trigger).text))
		if ok && (!found || match.start < best.start || match.start == best.start && match.end > best.end) {
			best, found = match, true
		}
	}
	if !found {
		return strings.TrimFunc(text, isBlank), false
	}
	best = widen(f.text, best)
	return closeGap(text[:f.origin[best.start]], text[f.origin[best.end]:]), true
}

func locate(text, trigger string) (span, bool) {
	if trigger == "" || !strings.Contains(text, trigger) {
		return span{}, false
	}
	links := linkOrEmail.FindAllStringIndex(text, -1)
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
		if len(links) > 0 && links[0][0] <= match.start || !endsWord(trigger, text[match.end:]) {
			continue
		}
		if start, ok := wordStart(text, match.start); ok {
			return span{start, match.end}, true
		}
	}
}

func endsWord(trigger, after string) bool {
	return !isWordChar(lastRune(trigger)) || !isWordChar(firstRune(after)) && !nameContinuation.MatchString(after)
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

// widen takes in what would be left dangling: a possessive, formatting, and a comma or colon.
func widen(text string, s span) span {
	s.end += len(possessive.FindString(text[s.end:]))
	punctuated := false
	for s.end < len(text) {
		switch next := text[s.end]; {
		case !punctuated && (next == ',' || next == ':'):
			punctuated = true
		case s.start > 0 && text[s.start-1] == next && strings.IndexByte("*_~`", next) >= 0:
			s.start--
		default:
			return s
		}
		s.end++
	}
	return s
}

// closeGap closes the gap that a trigger leaves.
func closeGap(before, after string) string {
	head, tail := strings.TrimRightFunc(before, isBlank), strings.TrimLeftFunc(after, isBlank)
	gap := " "
	switch {
	case tail == "" || strings.ContainsRune("?!.)", firstRune(after)):
		head, gap = strings.TrimRight(head, ",:"), ""
	case strings.Contains(before[len(head):]+after[:len(after)-len(tail)], "\n"):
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
