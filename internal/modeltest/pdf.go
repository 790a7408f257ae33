package modeltest

import (
	"bytes"
	"fmt"
	"strings"
)

// PDF returns a well-formed file of blank pages.
func PDF(pages int) []byte { return PDFOf(PageObjects(pages)...) }

// PageObjects are the objects of a PDF, numbered from 1: its catalogue, its page tree and its pages.
func PageObjects(pages int) []string {
	var kids strings.Builder
	for i := range pages {
		fmt.Fprintf(&kids, "%d 0 R ", i+3)
	}
	objects := []string{
		"<< /Type /Catalog /Pages 2 0 R >>",
		fmt.Sprintf("<< /Type /Pages /Count %d /Kids [%s] >>", pages, &kids),
	}
	for range pages {
		objects = append(objects, "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] >>")
	}
	return objects
}

// PDFOf writes objects as a file, numbered from 1. The first is the catalogue.
func PDFOf(objects ...string) []byte {
	var file, table bytes.Buffer
	file.WriteString("%PDF-1.4\n")
	for i, object := range objects {
		fmt.Fprintf(&table, "%010d 00000 n \n", file.Len())
		fmt.Fprintf(&file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	size, tableOffset := len(objects)+1, file.Len()
	fmt.Fprintf(&file, "xref\n0 %d\n0000000000 65535 f \n%s", size, &table)
	fmt.Fprintf(&file, "trailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n", size, tableOffset)
	return file.Bytes()
}

// TextPDF returns a file with a page for each text. The texts must be in ASCII, with lines of at most 100 letters.
func TextPDF(pages ...string) []byte {
	objects := PageObjects(len(pages))
	const font = "/Resources << /Font << /F1 << /Type /Font /Subtype /Type1 /BaseFont /Helvetica >> >> >>"
	escaper := strings.NewReplacer(`\`, `\\`, "(", `\(`, ")", `\)`, "\n", ") Tj T* (")
	for i, text := range pages {
		content := "BT /F1 10 Tf 12 TL 40 800 Td (" + escaper.Replace(text) + ") Tj ET"
		objects = append(objects, fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(content), content))
		blankPage := strings.TrimSuffix(objects[i+2], ">>")
		objects[i+2] = fmt.Sprintf("%s%s /Contents %d 0 R >>", blankPage, font, len(objects))
	}
	return PDFOf(objects...)
}
