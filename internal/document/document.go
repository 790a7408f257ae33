// Package document has what a group's documents share, whatever kind of file they came from: their limits, the
// reasons to refuse one, and how their text is cut into passages.
package document

import "errors"

// The limits of one document.
const (
	MaxBytes = 20 << 20
	MaxPages = 1000
	MaxChars = 2_000_000
)

// MaxPerGroup is how many documents a group may have.
const MaxPerGroup = 50

// Why a file can't be learned. Each is worded for an owner at the command line, and has a phrase for the chat.
var (
	ErrTooManyBytes = errors.New("the file is larger than 20 MiB; split it, or save it without its pictures")
	ErrTooManyPages = errors.New("the PDF has more than 1,000 pages; split it")
	ErrTooManyChars = errors.New("the file has more than 2,000,000 characters of text; split it")
	ErrTooComplex   = errors.New("the file takes too much time or memory to read; split it, or save it as text")
	ErrScan         = errors.New("the PDF has no text, so it is probably a scan; run text recognition (OCR) on it")
	ErrEmpty        = errors.New("the file has no text")
	ErrLocked       = errors.New("the file is locked with a password; save a copy without one")
	ErrDamaged      = errors.New("the file is damaged; save or export it again")
	ErrEncoding     = errors.New("the text is not in UTF-8, or in UTF-16 with its mark; save it as UTF-8")
	ErrOldWord      = errors.New("the file is in Word's old .doc format; save it as .docx or PDF")
	ErrOtherKind    = errors.New("only text, Markdown, .docx and PDF files can be learned; save it as one of those")
	ErrHoldsSecret  = errors.New("the file holds what looks like a credential, such as an API key; take that out")
	ErrTooMany      = errors.New("the group has 50 documents, which is the limit; remove one first")
	ErrNoPDFReader  = errors.New("reading a PDF needs pdftotext, which is not installed; " + InstallPDFReader)
)

// InstallPDFReader says how to get pdftotext.
const InstallPDFReader = `run "sudo apt install poppler-utils" or "brew install poppler"`

// Paragraph is a paragraph, a heading, a list's item or a table's row.
type Paragraph struct {
	Text string
	// Page counts from 1. It is zero in a file that has no pages.
	Page      int
	IsHeading bool
}
