package docreader

import (
	"bytes"
	"encoding/xml"
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"beckon/internal/document"
)

// readChecked reads a file with no PDF reader on the path. It checks that the file is refused for a reason that a
// member can be told, or else gives paragraphs that are fit to show.
func readChecked(t *testing.T, data []byte) []document.Paragraph {
	t.Helper()
	paragraphs, err := Reader{}.Read(t.Context(), "file", data)
	if err != nil {
		refusals := []error{
			document.ErrEmpty, document.ErrDamaged, document.ErrEncoding, document.ErrOtherKind, document.ErrLocked,
			document.ErrOldWord, document.ErrTooComplex, document.ErrTooManyChars, document.ErrNoPDFReader,
		}
		if !slices.ContainsFunc(refusals, func(refusal error) bool { return errors.Is(err, refusal) }) {
			t.Fatalf("%v is no refusal", err)
		}
		return nil
	}
	if len(paragraphs) == 0 {
		t.Fatal("there is neither a paragraph nor a refusal")
	}
	isHidden := func(r rune) bool { return r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }
	for _, p := range paragraphs {
		if strings.TrimSpace(p.Text) == "" || !utf8.ValidString(p.Text) || strings.ContainsFunc(p.Text, isHidden) {
			t.Errorf("%q is blank or not fit to show", p.Text)
		}
	}
	return paragraphs
}

func lettersOf(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) {
			return r
		}
		return -1
	}, text)
}

func expectLetters(t *testing.T, paragraphs []document.Paragraph, text string) {
	t.Helper()
	var read strings.Builder
	for _, p := range paragraphs {
		read.WriteString(p.Text)
	}
	if got, want := lettersOf(read.String()), lettersOf(text); got != want {
		t.Errorf("the paragraphs have the letters %q, want %q", got, want)
	}
}

func FuzzATextKeepsItsLetters(f *testing.F) {
	f.Add([]byte("# Rules\r\n\r\nNo dogs.\n```\n# code\n```\nFees\n====\n1. כללי\n\n\u202eA\u00adB\n"))
	f.Add([]byte("RULES\n\nBe kind.\n\n2.1 Parking\n\n\x1b[31mred"))
	f.Add([]byte("\xff\xfeh\x00i\x00"))
	f.Add([]byte(zipSignature))
	f.Fuzz(func(t *testing.T, data []byte) {
		paragraphs := readChecked(t, data)
		// A colour code ends in a letter, which goes with it.
		if paragraphs != nil && utf8.Valid(data) && !bytes.Contains(data, []byte("\x1b")) {
			expectLetters(t, paragraphs, string(data))
		}
	})
}

func FuzzAWordBodyIsReadOrRefused(f *testing.F) {
	f.Add(`<w:p><w:pPr><w:pStyle w:val="Heading1"/><w:numPr/></w:pPr><w:r><w:t>A</w:t><w:tab/><w:br/></w:r></w:p>`)
	f.Add(`<w:tbl><w:tr><w:tc>` + paragraphXML("a&#x202e;") + `</w:tc><w:tc/></w:tr></w:tbl>`)
	f.Add(`<w:p><w:del><w:r><w:t>gone</w:t></w:r></w:del><w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r></w:p>`)
	f.Fuzz(func(t *testing.T, body string) { readChecked(t, docxOf(t, body)) })
}

func FuzzAWordFileKeepsItsLettersAndNoDeletedOnes(f *testing.F) {
	f.Add("Fees <&> דמי חבר", "struck out")
	f.Fuzz(func(t *testing.T, text, deleted string) {
		run := func(text string) string {
			var escaped strings.Builder
			if err := xml.EscapeText(&escaped, []byte(text)); err != nil {
				t.Fatal(err)
			}
			return `<w:r><w:t>` + escaped.String() + `</w:t></w:r>`
		}
		body := `<w:p><w:del>` + run(deleted) + `</w:del>` + run(text) + `</w:p>` +
			`<w:tbl><w:tr><w:tc><w:p>` + run(text) + `</w:p></w:tc></w:tr></w:tbl>`
		expectLetters(t, readChecked(t, docxOf(t, body)), text+" "+text)
	})
}
