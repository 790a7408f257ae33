package docreader

import (
	"net/http"
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"beckon/internal/document"
	"beckon/internal/lazyregexp"
	"beckon/internal/media"
)

var colourCode = lazyregexp.New("\x1b\\[[0-9;]*m")

// readText reads plain text or Markdown.
func readText(name string, data []byte) ([]document.Paragraph, error) {
	text, isText := media.DecodeText(data)
	if !isText {
		return nil, refuseAsText(name, data)
	}
	if utf8.RuneCountInString(text) > document.MaxChars {
		return nil, document.ErrTooManyChars
	}
	text = colourCode.ReplaceAllString(text, "")
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	lines := strings.Split(text, "\n")
	headings := markdownHeadings(lines)
	if len(headings) == 0 {
		headings = likelyHeadings(lines)
	}
	return paragraphsOf(lines, headings, 0), nil
}

// refuseAsText tells text in another encoding from a file that is no text at all.
func refuseAsText(name string, data []byte) error {
	isNamedAsText := slices.Contains([]string{".txt", ".md", ".csv"}, strings.ToLower(path.Ext(name)))
	if isNamedAsText || strings.HasPrefix(http.DetectContentType(data), "text/") {
		return document.ErrEncoding
	}
	return document.ErrOtherKind
}

// paragraphsOf joins the lines between blank ones. A heading is a paragraph by itself.
func paragraphsOf(lines []string, headings headingSet, page int) []document.Paragraph {
	var paragraphs []document.Paragraph
	var start int
	endParagraph := func(end int) {
		if end > start {
			paragraphs = append(paragraphs, document.Paragraph{Text: strings.Join(lines[start:end], "\n"), Page: page})
		}
		start = end + 1
	}
	for i, line := range lines {
		if headings[i] {
			endParagraph(i)
			heading := strings.TrimLeft(strings.TrimSpace(line), "#")
			paragraphs = append(paragraphs, document.Paragraph{Text: heading, Page: page, IsHeading: true})
		} else if isBlank(line) {
			endParagraph(i)
		}
	}
	endParagraph(len(lines))
	return paragraphs
}

func isBlank(line string) bool { return strings.TrimSpace(line) == "" }
