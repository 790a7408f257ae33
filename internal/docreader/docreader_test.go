package docreader

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"beckon/internal/document"
	"beckon/internal/modeltest"
	"beckon/internal/programtest"
)

func withPDFToText(t *testing.T) Reader {
	t.Helper()
	program := programtest.Find(t, "pdftotext", document.InstallPDFReader)
	return Reader{Environ: []string{"PATH=" + filepath.Dir(program)}}
}

// outline reads a file, and writes each paragraph as a line with its page, and with "#" before a heading.
func outline(t *testing.T, r Reader, data []byte) []string {
	t.Helper()
	paragraphs, err := r.Read(t.Context(), "file", data)
	if err != nil {
		t.Fatal(err)
	}
	var lines []string
	for _, p := range paragraphs {
		if p.IsHeading {
			p.Text = "#" + p.Text
		}
		lines = append(lines, fmt.Sprintf("%d %s", p.Page, p.Text))
	}
	return lines
}

func wantOutline(t *testing.T, got []string, want ...string) {
	t.Helper()
	if !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}

func zipOf(t *testing.T, namesAndTexts ...string) []byte {
	t.Helper()
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for pair := range slices.Chunk(namesAndTexts, 2) {
		part, err := archive.Create(pair[0])
		if err != nil {
			t.Fatal(err)
		}
		if _, err := io.WriteString(part, pair[1]); err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func wordXML(body string) string {
	return `<?xml version="1.0" encoding="UTF-8"?><w:document xmlns:w="w" xmlns:mc="mc"><w:body>` + body + `</w:body></w:document>`
}

func docxOf(t *testing.T, body string) []byte { return zipOf(t, "word/document.xml", wordXML(body)) }

func paragraphXML(text string) string { return `<w:p><w:r><w:t>` + text + `</w:t></w:r></w:p>` }

func TestTextIsReadAsAttachmentsAre(t *testing.T) {
	const text = "# Fees\nAdults pay 40.\nילדים משלמים 25.\n\n```\n# not a heading\n```\n\nKit\n===\nBring shoes."
	inUTF16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	if err != nil {
		t.Fatal(err)
	}
	for _, saved := range []string{text, "\ufeff" + text, "\x1b[32m" + text, inUTF16, strings.ReplaceAll(text, "\n", "\r\n"), strings.ReplaceAll(text, "\n", "\r")} {
		wantOutline(t, outline(t, Reader{}, []byte(saved)),
			"0 #Fees", "0 Adults pay 40.\nילדים משלמים 25.", "0 ```\n# not a heading\n```", "0 #Kit", "0 ===\nBring shoes.")
	}
}

func TestAWordFileIsReadAsItWouldBePrinted(t *testing.T) {
	cell := func(text string) string { return `<w:tc>` + paragraphXML(text) + `</w:tc>` }
	box := `<w:txbxContent>` + paragraphXML("In a box") + `</w:txbxContent>`
	body := `<w:p><w:pPr><w:pStyle w:val="1"/><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:t>מחירים</w:t></w:r></w:p>` +
		`<w:p><w:r><w:t>The co</w:t></w:r><w:r><w:t>de is </w:t></w:r><w:del><w:r><w:delText>1111</w:delText></w:r></w:del>` +
		`<w:moveFrom><w:r><w:t>moved</w:t></w:r></w:moveFrom><w:r><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>` +
		`<w:r><w:instrText>PAGE</w:instrText></w:r><w:ins><w:r><w:t>48</w:t><w:noBreakHyphen/><w:t>21</w:t></w:r></w:ins></w:p>` +
		`<w:p><w:pPr><w:numPr/></w:pPr><w:r><w:t>Shoes</w:t><w:br/><w:t>&amp; socks</w:t></w:r></w:p><w:p/>` +
		`<w:tbl><w:tr>` + cell("Kind") + cell("Month") + cell("Year") + `</w:tr><w:tr>` + cell("Adult") + cell("") + cell("400") + `</w:tr></w:tbl>` +
		`<w:p><w:r><mc:Choice>` + box + `</mc:Choice><mc:Fallback>` + box + `</mc:Fallback></w:r></w:p>`
	file := zipOf(t, "word/document2.xml", wordXML(body), "word/footnotes.xml", wordXML(paragraphXML("A footnote")),
		"word/styles.xml", `<w:styles xmlns:w="w"><w:style w:styleId="1"><w:name w:val="heading 1"/></w:style></w:styles>`)
	wantOutline(t, outline(t, Reader{}, file), "0 #מחירים", "0 The code is 48-21", "0 - Shoes\n& socks",
		"0 Kind | Month | Year", "0 Adult | | 400", "0 In a box", "0 A footnote")
}

func TestARefusalNamesItsCause(t *testing.T) {
	inHebrewWindows, err := charmap.Windows1255.NewEncoder().String("הקוד הוא 4821")
	if err != nil {
		t.Fatal(err)
	}
	compound := func(stream string) []byte {
		return []byte(compoundSignature + strings.Join(strings.Split(stream, ""), "\x00"))
	}
	whole := docxOf(t, paragraphXML("Fees"))
	cases := []struct {
		name string
		data []byte
		want error
	}{
		{"windows-1255", []byte(inHebrewWindows), document.ErrEncoding},
		{"unmarked UTF-16.txt", []byte("F\x00e\x00e\x00s\x00"), document.ErrEncoding},
		{"blank.txt", []byte(" \n\u200f\n"), document.ErrEmpty},
		{"blank.docx", docxOf(t, "<w:p/>"), document.ErrEmpty},
		{"locked.docx", compound("EncryptedPackage"), document.ErrLocked},
		{"old.doc", compound("WordDocument"), document.ErrOldWord},
		{"old.xls", compound("Workbook"), document.ErrOtherKind},
		{"sheet.xlsx", zipOf(t, "xl/workbook.xml", "<a/>"), document.ErrOtherKind},
		{"letter.rtf", []byte(`{\rtf1 Fees}`), document.ErrOtherKind},
		{"photo.png", []byte("\x89PNG\r\n\x1a\n\x00\x00"), document.ErrOtherKind},
		{"cut.docx", whole[:len(whole)/2], document.ErrDamaged},
		{"unclosed.docx", docxOf(t, "<w:p>"), document.ErrDamaged},
		{"large.txt", make([]byte, document.MaxBytes+1), document.ErrTooManyBytes},
		{"long.txt", bytes.Repeat([]byte("a\n"), document.MaxChars/2+1), document.ErrTooManyChars},
		{"long.docx", docxOf(t, strings.Repeat(paragraphXML(strings.Repeat("a", 1000)), document.MaxChars/1000+1)), document.ErrTooManyChars},
		{"unpacks to too much.docx", docxOf(t, strings.Repeat("<w:p/>", maxPartBytes/6)), document.ErrTooComplex},
		{"deep.docx", docxOf(t, strings.Repeat("<w:p>", 1000)+strings.Repeat("</w:p>", 1000)), document.ErrTooComplex},
		{"one long tag.docx", docxOf(t, "<w:p "+strings.Repeat(`a="" `, 1<<20)+"/>"), document.ErrTooComplex},
		{"no reader.pdf", modeltest.TextPDF("Fees"), document.ErrNoPDFReader},
	}
	for _, c := range cases {
		if _, err := (Reader{}).Read(t.Context(), c.name, c.data); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, err, c.want)
		}
	}
}

// Chromium printed testdata/hebrew.pdf from a page that was written for this test.
func TestAPDFKeepsItsHebrewItsTablesAndItsPages(t *testing.T) {
	data, err := os.ReadFile("testdata/hebrew.pdf")
	if err != nil {
		t.Fatal(err)
	}
	got := strings.Join(outline(t, withPDFToText(t), data), "\n")
	for _, want := range []string{
		"הקוד של השער הוא 4821 ומחליפים אותו בכל שנה. האימון מתחיל בשעה 18:30, והמחיר הוא 120.50",
		"באפליקציית Pay Box עד יום 15.3. הטלפון", "1 #מחירים", "1 400 | 40 | מבוגר",
		"2 #Fees", "The office finds", "The word שלום means", "2 Adult | 40 | 400",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in:\n%s", want, got)
		}
	}
}

func TestARunningTitleAndAFooterAreNoHeadings(t *testing.T) {
	var pages []string
	for i := range 5 {
		pages = append(pages, fmt.Sprintf("Club Handbook\n\n\nRule %d\n\n\nBe kind.\n\n\nPage %d", i, i))
	}
	wantOutline(t, outline(t, withPDFToText(t), modeltest.TextPDF(pages...))[16:], "5 Club Handbook", "5 #Rule 4", "5 Be kind.", "5 Page 4")
}

func TestARefusedPDFNamesItsCause(t *testing.T) {
	r := withPDFToText(t)
	zeros := strings.Repeat("00", 32)
	encryption := "/Root 1 0 R /ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <" + zeros + "> /U <" + zeros + "> >>"
	cases := []struct {
		name string
		data []byte
		want error
	}{
		{"scan", modeltest.PDF(3), document.ErrScan},
		{"scan with a typed cover", modeltest.TextPDF(append([]string{"Handbook"}, make([]string, 20)...)...), document.ErrScan},
		{"locked", bytes.Replace(modeltest.TextPDF("Fees"), []byte("/Root 1 0 R"), []byte(encryption), 1), document.ErrLocked},
		{"long", modeltest.PDF(document.MaxPages + 1), document.ErrTooManyPages},
		{"as long as may be", modeltest.TextPDF(slices.Repeat([]string{"Fees."}, document.MaxPages)...), nil},
		{"cut", modeltest.TextPDF("Fees")[:40], document.ErrDamaged},
	}
	for _, c := range cases {
		if _, err := r.Read(t.Context(), c.name, c.data); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, err, c.want)
		}
	}
}

// withScript returns a Reader whose pdftotext is a shell script, which fails when it is asked for one page.
func withScript(t *testing.T, script string) Reader {
	t.Helper()
	folder := t.TempDir()
	script = "#!/bin/sh\ncase \"$*\" in *-layout*) ;; *) exit 99;; esac\n" + script
	if err := os.WriteFile(filepath.Join(folder, "pdftotext"), []byte(script), 0o700); err != nil {
		t.Fatal(err)
	}
	return Reader{Environ: []string{"PATH=" + folder}}
}

func TestPDFToTextRunsWithinLimits(t *testing.T) {
	pdf := modeltest.PDF(1)
	t.Setenv("ANTHROPIC_API_KEY", "made-up")
	limits := withScript(t, `echo "files $(ulimit -f), seconds $(ulimit -t), key $ANTHROPIC_API_KEY."`)
	wantOutline(t, outline(t, limits, pdf), "1 files 0, seconds 60, key .")

	if _, err := withScript(t, "exec /usr/bin/yes").Read(t.Context(), "", pdf); !errors.Is(err, document.ErrTooManyChars) {
		t.Errorf("endless output: got %v", err)
	}
	if _, err := withScript(t, "kill -s ABRT $$").Read(t.Context(), "", pdf); !errors.Is(err, document.ErrTooComplex) {
		t.Errorf("out of memory: got %v", err)
	}
	stopped, stop := context.WithCancel(t.Context())
	stop()
	if _, err := limits.Read(stopped, "", pdf); !errors.Is(err, context.Canceled) {
		t.Errorf("a shutdown is blamed on the file: %v", err)
	}
}
