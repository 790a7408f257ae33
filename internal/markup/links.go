package markup

import (
	"strings"
	"unicode"

	"beckon/internal/lazyregexp"
)

var (
	linkStart = lazyregexp.New(`(?i)(?:[a-z][a-z0-9+]*://|\bwww\.|\b[a-z0-9][a-z0-9.-]*\.[a-z]{2,}/)`)
	// link finds what WhatsApp would make tappable.
	link         = lazyregexp.New(linkStart.String() + `\S+`)
	wordWithLink = lazyregexp.New(`\S*?` + link.String())
)

// withPlainLinks takes the format off each word that holds a link, because a phone may read a mark that touches
// a link as part of it. Code keeps its format, unless it is only a link.
func (rs runs) withPlainLinks() runs {
	words := wordWithLink.FindAllStringIndex(rs.plain(), -1)
	var result runs
	start := 0
	for _, r := range rs {
		end := start + len(r.text)
		done := start
		// The offsets are in the whole text, and one word may reach over several runs.
		for len(words) > 0 && words[0][0] < end && !r.staysCode() {
			wordStart, wordEnd := words[0][0], words[0][1]
			from, to := max(wordStart, start), min(wordEnd, end)
			if from < to {
				before, word := r.text[done-start:from-start], r.text[from-start:to-start]
				result = append(result, run{before, r.styles}, run{text: word})
				done = to
			}
			if wordEnd > end {
				break
			}
			words = words[1:]
		}
		result = append(result, run{r.text[done-start:], r.styles})
		start = end
	}
	return result
}

// staysCode reports whether a run is a block of code, or inline code that is more than a link.
func (r run) staysCode() bool {
	if r.has(code) {
		return strings.ContainsFunc(r.text, unicode.IsSpace) || link.FindString(r.text) != r.text
	}
	return r.has(codeBlock)
}

// bareAddress is an address without the parts that people leave out when they write it.
func bareAddress(address string) string {
	for _, prefix := range []string{"https://", "http://", "mailto:", "tel:", "www."} {
		address = strings.TrimPrefix(address, prefix)
	}
	return strings.TrimSuffix(address, "/")
}
