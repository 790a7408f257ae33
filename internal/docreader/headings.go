package docreader

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxHeadingWords = 8

// headingSet has the numbers of the lines that are headings.
type headingSet map[int]bool

// markdownHeadings finds the lines that start with "#" or are underlined, outside blocks of code.
func markdownHeadings(lines []string) headingSet {
	headings := headingSet{}
	var isInCode bool
	for i, line := range lines {
		if strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~") {
			isInCode = !isInCode
		}
		hasMark := strings.HasPrefix(line, "#") && strings.HasPrefix(strings.TrimLeft(line, "#"), " ")
		isUnderlined := startsBlock(lines, i) && i+1 < len(lines) && isUnderline(lines[i+1])
		if !isInCode && (hasMark || isUnderlined) {
			headings[i] = true
		}
	}
	return headings
}

func isUnderline(line string) bool {
	const shortest = 3
	line = strings.TrimSpace(line)
	return len(line) >= shortest && (strings.Trim(line, "=") == "" || strings.Trim(line, "-") == "")
}

func startsBlock(lines []string, i int) bool {
	return !isBlank(lines[i]) && (i == 0 || isBlank(lines[i-1]))
}

// likelyHeadings guesses the headings of a text that doesn't mark them. Such a line reads like a title, and stands
// alone or above a much longer line. The last line is never one, since on a page it is the footer.
func likelyHeadings(lines []string) headingSet {
	last := len(lines) - 1
	for last > 0 && isBlank(lines[last]) {
		last--
	}
	headings := headingSet{}
	for i := range last {
		if !startsBlock(lines, i) || !readsLikeTitle(lines[i]) {
			continue
		}
		if isBlank(lines[i+1]) || 2*len(lines[i]) < len(lines[i+1]) {
			headings[i] = true
		}
	}
	return headings
}

func readsLikeTitle(line string) bool {
	line = strings.TrimSpace(line)
	first, _ := utf8.DecodeRuneInString(line)
	last, _ := utf8.DecodeLastRuneInString(line)
	startsWell := unicode.IsDigit(first) || unicode.IsLetter(first) && !unicode.IsLower(first)
	endsWell := !strings.ContainsRune(".,;!", last)
	isShort := len(strings.Fields(line)) <= maxHeadingWords
	hasWords := strings.ContainsFunc(line, unicode.IsLetter)
	return startsWell && endsWell && isShort && hasWords && !strings.Contains(line, cellSeparator)
}
