// Package docreader gets the text out of text, Markdown, .docx and PDF files. It writes nothing to disk.
package docreader

import (
	"bytes"
	"context"
	"errors"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"beckon/internal/document"
)

// timeLimit is for a small machine. A PDF of a thousand pages takes a few seconds on a laptop.
const timeLimit = time.Minute

// The bytes with which each kind of file starts.
const (
	pdfSignature = "%PDF-"
	zipSignature = "PK\x03\x04"
	// Office's old files are "compound files", and so are its new ones once they are locked.
	compoundSignature = "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
	rtfSignature      = `{\rtf`
)

// Reader reads documents.
type Reader struct {
	// Environ is Beckon's environment, for its PATH.
	Environ []string
}

// Read returns a file's paragraphs, of which there is at least one. The bytes decide what kind of file it is, and
// the name only helps to word a refusal. Where the file is at fault, the error is one of package document's.
func (r Reader) Read(ctx context.Context, name string, data []byte) ([]document.Paragraph, error) {
	if len(data) > document.MaxBytes {
		return nil, document.ErrTooManyBytes
	}
	ctx, cancel := context.WithTimeoutCause(ctx, timeLimit, document.ErrTooComplex)
	defer cancel()
	paragraphs, err := r.readByKind(ctx, name, data)
	if err != nil {
		return nil, err
	}
	var kept []document.Paragraph
	var chars int
	for _, paragraph := range paragraphs {
		paragraph.Text = strings.TrimSpace(strings.Map(dropInvisible, paragraph.Text))
		if paragraph.Text != "" {
			kept = append(kept, paragraph)
			chars += utf8.RuneCountInString(paragraph.Text)
		}
	}
	if chars > document.MaxChars {
		return nil, document.ErrTooManyChars
	}
	if len(kept) == 0 {
		return nil, document.ErrEmpty
	}
	return kept, nil
}

func (r Reader) readByKind(ctx context.Context, name string, data []byte) ([]document.Paragraph, error) {
	startsWith := func(signature string) bool { return bytes.HasPrefix(data, []byte(signature)) }
	switch {
	case bytes.HasPrefix(bytes.TrimLeft(data, "\ufeff \r\n"), []byte(pdfSignature)):
		return r.readPDF(ctx, data)
	case startsWith(zipSignature):
		return readDocx(ctx, data)
	case startsWith(compoundSignature):
		return nil, refuseCompoundFile(data)
	case startsWith(rtfSignature):
		return nil, document.ErrOtherKind
	}
	return readText(name, data)
}

// refuseCompoundFile tells a locked file from an old one by the names of its streams, which are in UTF-16.
func refuseCompoundFile(data []byte) error {
	hasStream := func(name string) bool {
		return bytes.Contains(data, []byte(strings.Join(strings.Split(name, ""), "\x00")))
	}
	switch {
	case hasStream("EncryptedPackage"):
		return document.ErrLocked
	case hasStream("WordDocument"):
		return document.ErrOldWord
	}
	return document.ErrOtherKind
}

// dropInvisible is for strings.Map. It drops control characters, direction marks and soft hyphens.
func dropInvisible(r rune) rune {
	const softHyphen = '\u00ad'
	switch {
	case r == '\n' || r == '\t':
		return r
	case unicode.IsSpace(r):
		return ' '
	case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r), r == softHyphen:
		return -1
	}
	return r
}

// damagedUnlessPastLimit returns the error for a file that could not be read to its end.
func damagedUnlessPastLimit(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	if errors.Is(err, document.ErrTooComplex) || errors.Is(err, document.ErrTooManyChars) {
		return err
	}
	return document.ErrDamaged
}
