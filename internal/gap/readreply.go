package gap

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"beckon/internal/lazyregexp"
)

// numberedLine matches a line that begins "#3" or "3:". A colon between digits belongs to a time, and "3." or "3)"
// may be a date or a step of the answer.
var numberedLine = lazyregexp.New(
	`^(?:#\s?([0-9٠-٩]{1,18})(?:\s*[:.,)–-]?(?:\s+|$)|:)|([0-9٠-٩]{1,18})\s?:(?:\s+|$|([^0-9٠-٩])))`)

// Part is what an owner's reply says about one gap.
type Part struct {
	Number int64
	Text   string
}

// NamesAGap reports whether a reply begins with a gap's number.
func NamesAGap(text string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	_, isNumbered := cutNumber(first)
	return isNumbered
}

// ReadReply splits an owner's reply to a message that listed some gaps. A line without a number goes on from the line
// before it. It reports false unless each part is surely meant for one listed gap, since a wrong guess would save an
// answer in another group.
func ReadReply(text string, listed []int64) ([]Part, bool) {
	var parts []Part
	for line := range strings.SplitSeq(strings.TrimSpace(text), "\n") {
		part, isNumbered := cutNumber(line)
		switch {
		case isNumbered:
			parts = append(parts, part)
		case len(parts) > 0:
			parts[len(parts)-1].Text += "\n" + line
		case len(listed) == 1 && strings.TrimSpace(text) != strconv.FormatInt(listed[0], 10):
			parts = append(parts, Part{Number: listed[0], Text: line})
		default:
			return nil, false
		}
	}
	for i, part := range parts {
		parts[i].Text = strings.TrimSpace(part.Text)
		isRepeated := slices.ContainsFunc(parts[:i], func(earlier Part) bool { return earlier.Number == part.Number })
		if parts[i].Text == "" || isRepeated || !slices.Contains(listed, part.Number) {
			return nil, false
		}
	}
	return parts, true
}

// cutNumber reads the number with which a line begins.
func cutNumber(line string) (Part, bool) {
	// Phones put direction marks around the numbers in Hebrew and Arabic.
	line = strings.TrimSpace(strings.Map(dropDirectionMark, line))
	match := numberedLine.FindStringSubmatch(line)
	if match == nil {
		return Part{}, false
	}
	part := Part{Text: match[3] + line[len(match[0]):]}
	for _, digit := range match[1] + match[2] {
		zero := '0'
		if digit >= '٠' {
			zero = '٠'
		}
		part.Number = 10*part.Number + int64(digit-zero)
	}
	return part, true
}

func dropDirectionMark(r rune) rune {
	if unicode.Is(unicode.Bidi_Control, r) {
		return -1
	}
	return r
}
