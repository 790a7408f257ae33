package library

import (
	"errors"
	"fmt"
	"time"

	"beckon/internal/chat"
	"beckon/internal/document"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

// Describe writes a document's line for the chat, such as "#3 Handbook.pdf, 300 pp., 2027-03-24 (Dana)".
func Describe(d store.Document, zone *time.Location, say phrase.Documents) string {
	line := fmt.Sprintf("#%d %s", d.ID, d.Title)
	if d.Pages > 0 {
		line += ", " + fmt.Sprintf(say.Pages, d.Pages)
	}
	line += ", " + d.Time.In(zone).Format(time.DateOnly)
	if d.Author.ID != 0 {
		line += " (" + d.Author.Label() + ")"
	}
	return line
}

// Place names a passage's document and page, such as "Handbook.pdf, p. 200".
func Place(p store.Passage, say phrase.Documents) string {
	if p.Page == 0 {
		return p.Document.Title
	}
	return p.Document.Title + ", " + fmt.Sprintf(say.Page, p.Page)
}

// Explain says why a file was not learned. It is empty if the error is no fault of the file or of the group.
func Explain(err error, table phrase.Table) string {
	say := table.Documents
	tooManyBytes := fmt.Sprintf(say.TooManyBytes, document.MaxBytes>>20)
	explanations := []struct {
		cause error
		text  string
	}{
		{document.ErrTooManyBytes, tooManyBytes},
		// A download stops at the same limit.
		{chat.ErrMediaTooLarge, tooManyBytes},
		{document.ErrTooManyPages, fmt.Sprintf(say.TooManyPages, document.MaxPages)},
		{document.ErrTooManyChars, fmt.Sprintf(say.TooManyChars, document.MaxChars)},
		{document.ErrTooComplex, say.TooComplex},
		{document.ErrScan, say.Scan},
		{document.ErrEmpty, say.Empty},
		{document.ErrLocked, say.Locked},
		{document.ErrDamaged, table.Media.Corrupt},
		{document.ErrEncoding, say.Encoding},
		{document.ErrOldWord, say.OldWord},
		{document.ErrOtherKind, say.OtherKind},
		{document.ErrNoPDFReader, say.NoPDFReader},
		{document.ErrHoldsSecret, say.HoldsSecret},
		{document.ErrTooMany, fmt.Sprintf(say.TooMany, document.MaxPerGroup)},
	}
	for _, explanation := range explanations {
		if errors.Is(err, explanation.cause) {
			return explanation.text
		}
	}
	return ""
}
