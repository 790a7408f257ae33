package markup

import (
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/clipperhouse/uax29/v2/graphemes"
)

const (
	ellipsis = "…"
	// longestWord is how many characters a cut gives up to end on a whole word.
	longestWord = 30
)

// Cut shortens plain text to maxChars runes, the ellipsis included, and never splits a character as a
// reader sees it. Zero means no limit.
func Cut(text string, maxChars int) string {
	if maxChars <= 0 || utf8.RuneCountInString(text) <= maxChars {
		return text
	}
	ends := characterEnds(text, maxChars-1)
	return strings.TrimRightFunc(text[:ends[len(ends)-1]], unicode.IsSpace) + ellipsis
}

// characterEnds lists the offsets at which text can be cut to at most maxChars runes, from 0 up.
func characterEnds(text string, maxChars int) []int {
	ends := []int{0}
	count := 0
	characters := graphemes.FromString(text)
	for characters.Next() {
		count += utf8.RuneCountInString(characters.Value())
		if count > maxChars {
			break
		}
		ends = append(ends, characters.End())
	}
	return ends
}

// formatWithin writes a prefix and a formatted body in at most maxChars runes, or without limit for zero. Marks count
// towards the limit, so it searches for the longest part of the body that fits with all of its marks closed.
func formatWithin(prefix string, body runs, maxChars int) string {
	fits := func(text string) bool { return utf8.RuneCountInString(text) <= maxChars }
	whole := prefix + body.formatted()
	if maxChars <= 0 || fits(whole) {
		return whole
	}
	plain := body.plain()
	links := link.FindAllStringIndex(plain, -1)
	cutAt := func(end int) string {
		end = len(strings.TrimRightFunc(plain[:end], unicode.IsSpace))
		ending := ellipsis
		if slices.ContainsFunc(links, func(l []int) bool { return l[1] == end }) {
			// WhatsApp would take the ellipsis for part of the link.
			ending = " " + ellipsis
		}
		return prefix + body.upTo(end, ending).formatted()
	}
	ends := characterEnds(plain, maxChars)
	firstTooLong := sort.Search(len(ends), func(i int) bool { return !fits(cutAt(ends[i])) })
	ends = ends[:firstTooLong]
	if len(ends) > 0 {
		if text := cutAt(bestEnd(plain, ends, links)); fits(text) {
			return text
		}
	}
	// Not even the marks fit, so the text goes without them.
	return Cut(prefix+strings.TrimSpace(plain)+ellipsis, maxChars)
}

// bestEnd picks one of the offsets at which plain may be cut. It never cuts a link in two if there is text before the
// link, and otherwise prefers the end of a word.
func bestEnd(plain string, ends []int, links [][]int) int {
	last := ends[len(ends)-1]
	for _, bounds := range links {
		isInLink := bounds[0] < last && last < bounds[1]
		if !isInLink {
			continue
		}
		beforeLink := plain[:ends[sort.SearchInts(ends, bounds[0]+1)-1]]
		if hasVisible(beforeLink) {
			return len(strings.TrimRight(beforeLink, "( "))
		}
	}
	for _, end := range slices.Backward(ends[max(0, len(ends)-longestWord):]) {
		next, _ := utf8.DecodeRuneInString(plain[end:])
		if unicode.IsSpace(next) && hasWords(plain[:end]) {
			return end
		}
	}
	return last
}

func hasWords(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) }

// upTo keeps the first bytes of the text and adds an ending, in the format of what it follows.
func (rs runs) upTo(end int, ending string) runs {
	for i, r := range rs {
		if end <= len(r.text) {
			return append(slices.Clone(rs[:i]), run{r.text[:end] + ending, r.styles})
		}
		end -= len(r.text)
	}
	return rs
}
