package markup

import (
	"strings"

	"beckon/internal/lazyregexp"
)

// optionalSpaces includes the narrow and non-breaking spaces that models put around a dash.
const optionalSpaces = `[ \x{A0}\x{2009}\x{202F}]*`

var (
	// linkOrDash takes a link whole, so that the dashes in it are passed over.
	linkOrDash = lazyregexp.New(link.String() + `|(?:\n[ >]*)?` + optionalSpaces + `[‒–—―]+` + optionalSpaces)
	longDashes = lazyregexp.New(`[‒–—―]+`)
)

// withPlainDashes turns long dashes into hyphens, everywhere but in code and links.
func (rs runs) withPlainDashes() runs {
	plain := make(runs, len(rs))
	for i, r := range rs {
		if !r.has(code) && !r.has(codeBlock) {
			r.text = plainDashes(r.text)
		}
		plain[i] = r
	}
	return plain
}

func plainDashes(text string) string {
	var plain strings.Builder
	done := 0
	for _, match := range linkOrDash.FindAllStringIndex(text, -1) {
		before, found, after := text[:match[0]], text[match[0]:match[1]], text[match[1]:]
		plain.WriteString(before[done:])
		plain.WriteString(plainDash(before, found, after))
		done = match[1]
	}
	return plain.String() + text[done:]
}

// plainDash returns what replaces one match of linkOrDash, given the text on each side of it.
func plainDash(before, found, after string) string {
	isDigit := func(b byte) bool { return '0' <= b && b <= '9' }
	betweenDigits := before != "" && after != "" && isDigit(before[len(before)-1]) && isDigit(after[0])
	switch {
	case link.MatchString(found):
		return found
	case found == "—" && betweenDigits:
		return "-"
	case found[0] == '\n' || !strings.ContainsAny(found, "—―"):
		// An en dash is a range, a minus or a pause, and its own spacing already says which.
		return longDashes.ReplaceAllString(found, "-")
	case strings.HasPrefix(after, "\n"):
		return " -"
	}
	return " - "
}
