package docreader

import (
	"encoding/xml"
	"slices"
	"strings"
	"unicode/utf8"

	"beckon/internal/document"
)

// wordText gathers paragraphs from the tokens of a Word file. A table's row becomes one paragraph.
type wordText struct {
	headingStyles map[string]bool
	paragraphs    []document.Paragraph
	chars         int

	// The rest describes the paragraph that is being read.
	text                  []byte
	isHeading, isListItem bool
	isRunHidden           bool
}

// take reads one token. within names the elements around it.
func (w *wordText) take(token xml.Token, within []string) error {
	if len(within) == 0 || slices.ContainsFunc(within, isLeftOut) {
		return nil
	}
	parent := within[len(within)-1]
	switch token := token.(type) {
	case xml.StartElement:
		w.start(token, parent)
	case xml.CharData:
		if parent == "t" {
			w.write(string(token))
		}
	case xml.EndElement:
		w.end(token.Name.Local, slices.Contains(within, "tc"))
	}
	if w.chars > document.MaxChars {
		return document.ErrTooManyChars
	}
	return nil
}

// isLeftOut reports whether an element holds what a tracked change has deleted, moved or restyled, or the second
// copy of a text box that is there for older programs.
func isLeftOut(element string) bool {
	switch element {
	case "del", "moveFrom", "pPrChange", "rPrChange", "Fallback":
		return true
	}
	return false
}

func (w *wordText) start(element xml.StartElement, parent string) {
	switch element.Name.Local {
	case "pStyle":
		style := attribute(element, "val")
		w.isHeading = w.headingStyles[style] || namesHeading(style)
	case "numPr":
		w.isListItem = true
	case "vanish":
		w.isRunHidden = !slices.Contains([]string{"0", "false", "off"}, attribute(element, "val"))
	case "r":
		w.isRunHidden = false
	case "tab":
		// Elsewhere it sets where the tab stops are.
		if parent == "r" {
			w.write("\t")
		}
	case "br", "cr", "txbxContent":
		w.write("\n")
	case "noBreakHyphen":
		w.write("-")
	}
}

func (w *wordText) write(text string) {
	if w.isRunHidden {
		return
	}
	w.text = append(w.text, text...)
	w.chars += utf8.RuneCountInString(text)
}

func (w *wordText) end(element string, isInCell bool) {
	if element != "p" && element != "tc" && element != "tr" {
		return
	}
	w.isRunHidden = false
	switch {
	case isInCell:
		w.isHeading, w.isListItem = false, false
		w.write(" ")
	case element == "tc":
		w.write(cellSeparator)
	case element == "tr":
		row := strings.TrimSuffix(string(w.text), cellSeparator)
		w.endParagraph(strings.Join(strings.Fields(row), " "))
	default:
		w.endParagraph(string(w.text))
	}
}

func (w *wordText) endParagraph(text string) {
	if strings.TrimSpace(strings.ReplaceAll(text, cellSeparator, "")) != "" {
		if w.isListItem && !w.isHeading {
			text = "- " + text
		}
		w.paragraphs = append(w.paragraphs, document.Paragraph{Text: text, IsHeading: w.isHeading})
	}
	w.text = w.text[:0]
	w.isHeading, w.isListItem = false, false
}
