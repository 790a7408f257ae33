package document

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	passageWords = 150
	// passageChars bounds a passage in a script that is written without spaces.
	passageChars = 1200
	// A heading starts a new passage only after minSectionChars, so that a run of headings stays together.
	minSectionChars = 200
	maxHeadingChars = 80
)

// Passage is a piece of a document that is found, and shown to the model, as a whole.
type Passage struct {
	// Page is zero in a file that has no pages.
	Page int
	// Heading is the last one at or before the passage's start, or empty.
	Heading string
	Text    string
}

// Split cuts a text into passages. It cuts between paragraphs where it can, and no passage spans two pages.
func Split(paragraphs []Paragraph) []Passage {
	var s splitter
	for _, paragraph := range paragraphs {
		for rest := strings.TrimSpace(paragraph.Text); rest != ""; {
			end := endOfPiece(rest)
			paragraph.Text = strings.TrimSpace(rest[:end])
			s.add(paragraph)
			rest = strings.TrimSpace(rest[end:])
		}
	}
	return s.passages
}

// splitter gathers passages. words and chars are the size of the last one.
type splitter struct {
	passages     []Passage
	heading      string
	words, chars int
}

// add takes a paragraph that fits in one passage.
func (s *splitter) add(p Paragraph) {
	words := len(strings.Fields(p.Text))
	chars := utf8.RuneCountInString(p.Text)
	isHeading := p.IsHeading && chars <= maxHeadingChars
	if isHeading {
		s.heading = p.Text
	}
	last := len(s.passages) - 1
	isNewPage := last < 0 || s.passages[last].Page != p.Page
	isNewSection := isHeading && s.chars >= minSectionChars
	isFull := s.words+words > passageWords || s.chars+chars >= passageChars
	if isNewPage || isNewSection || isFull {
		s.passages = append(s.passages, Passage{Page: p.Page, Heading: s.heading, Text: p.Text})
		s.words, s.chars = words, chars
		return
	}
	s.passages[last].Text += "\n" + p.Text
	s.words += words
	s.chars += chars + 1
}

// endOfPiece returns the length in bytes of the start of a paragraph that fits in one passage. A long paragraph is
// cut after a sentence or a line if one ends in the passage's second half, and else between words.
func endOfPiece(text string) int {
	var words, chars, afterWord, afterSentence int
	var previous rune
	for offset, r := range text {
		if unicode.IsSpace(r) && !unicode.IsSpace(previous) {
			words++
			afterWord = offset
			if r == '\n' || unicode.Is(unicode.Sentence_Terminal, previous) {
				afterSentence = offset
			}
		}
		if words < passageWords && chars < passageChars {
			chars++
			previous = r
			continue
		}
		switch {
		case afterSentence > offset/2:
			return afterSentence
		case afterWord > offset/2:
			return afterWord
		}
		return offset
	}
	return len(text)
}
