package docreader

import (
	"context"
	"maps"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"beckon/internal/document"
	"beckon/internal/lazyregexp"
)

const (
	// cellSeparator stands between the cells of a table's row, and between the columns of a page.
	cellSeparator = " | "
	// A line that is on more than maxHeadingRepeats pages is the document's running title.
	maxHeadingRepeats = 3
	// A PDF is a scan if fewer than one of pagesPerTextPage pages has text, as when only its cover was typed.
	pagesPerTextPage = 10
)

// readPDF reads a PDF's pages as they are laid out, since only that keeps the rows of a table together.
func (r Reader) readPDF(ctx context.Context, data []byte) ([]document.Paragraph, error) {
	program, isInstalled := r.FindPDFToText()
	if !isInstalled {
		return nil, document.ErrNoPDFReader
	}
	// Asking for the first page past the limit refuses a long file without reading it. Any fault of the file
	// shows again in the second run.
	pastLimit := strconv.Itoa(document.MaxPages + 1)
	if _, err := runPDFToText(ctx, program, data, "-f", pastLimit, "-l", pastLimit); err == nil {
		return nil, document.ErrTooManyPages
	}
	text, err := runPDFToText(ctx, program, data, "-layout", "-l", strconv.Itoa(document.MaxPages))
	if err != nil {
		return nil, err
	}
	pages := strings.Split(strings.TrimSuffix(text, "\f"), "\f")
	if isScan(pages) {
		return nil, document.ErrScan
	}
	return paragraphsOfPages(pages), nil
}

func isScan(pages []string) bool {
	var withText int
	for _, page := range pages {
		if strings.ContainsFunc(page, unicode.IsLetter) {
			withText++
		}
	}
	return withText*pagesPerTextPage < len(pages)
}

func paragraphsOfPages(pages []string) []document.Paragraph {
	lines := make([][]string, len(pages))
	headings := make([]headingSet, len(pages))
	repeats := map[string]int{}
	for i, page := range pages {
		for line := range strings.SplitSeq(page, "\n") {
			lines[i] = append(lines[i], tidyLine(line))
		}
		headings[i] = likelyHeadings(lines[i])
		for number := range headings[i] {
			repeats[lines[i][number]]++
		}
	}
	var paragraphs []document.Paragraph
	for i := range pages {
		maps.DeleteFunc(headings[i], func(number int, _ bool) bool {
			return repeats[lines[i][number]] > maxHeadingRepeats
		})
		paragraphs = append(paragraphs, paragraphsOf(lines[i], headings[i], i+1)...)
	}
	return paragraphs
}

var (
	gapBetweenCells = lazyregexp.New(` {3,}`)
	leftToRightRun  = lazyregexp.New("\u202a([ .,:;!?()]*)([^\u202c]*)\u202c")
	// shapedLetters are ligatures such as "ﬁ", and the joined forms of Arabic letters.
	shapedLetters = lazyregexp.New("[\ufb00-\ufdff\ufe70-\ufefc]+")
)

// tidyLine turns a line that pdftotext has laid out into plain text.
func tidyLine(line string) string {
	var cells []string
	for _, cell := range gapBetweenCells.Split(strings.TrimSpace(line), -1) {
		cell = leftToRightRun.ReplaceAllStringFunc(cell, movePunctuationToEnd)
		cell = shapedLetters.ReplaceAllStringFunc(cell, norm.NFKC.String)
		// A right-to-left word in an English line has the space on its wrong side, so each mark becomes one.
		words := strings.FieldsFunc(cell, func(r rune) bool {
			return unicode.IsSpace(r) || unicode.Is(unicode.Bidi_Control, r)
		})
		if len(words) > 0 {
			cells = append(cells, strings.Join(words, " "))
		}
	}
	return strings.Join(cells, cellSeparator)
}

// movePunctuationToEnd mends a number or an English word in a Hebrew line. pdftotext gives it from left to right,
// together with the punctuation and the space that follow it, so that "18:30, " comes as " ,18:30".
func movePunctuationToEnd(run string) string {
	parts := leftToRightRun.FindStringSubmatch(run)
	punctuation, words := []rune(parts[1]), parts[2]
	slices.Reverse(punctuation)
	return words + string(punctuation)
}
