package docreader

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"path"
	"slices"
	"strings"

	"beckon/internal/document"
)

// A small archive can unpack to gigabytes. These limits hold for each of its parts that is read.
const (
	maxPartBytes = 64 << 20
	// maxTokenBytes bounds one tag or one run of text, which the decoder holds whole.
	maxTokenBytes = 4 << 20
	maxDepth      = 200
)

// readDocx reads a Word file's body, and then its footnotes and endnotes.
func readDocx(ctx context.Context, data []byte) ([]document.Paragraph, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, document.ErrDamaged
	}
	// Word on the web names the body document2.xml.
	body := findPart(archive, "word/document*.xml")
	if body == nil {
		return nil, document.ErrOtherKind
	}
	const encryptedFlag = 1
	if body.Flags&encryptedFlag != 0 {
		return nil, document.ErrLocked
	}
	headingStyles, err := readHeadingStyles(ctx, findPart(archive, "word/styles*.xml"))
	if err != nil {
		return nil, damagedUnlessPastLimit(ctx, err)
	}
	text := wordText{headingStyles: headingStyles}
	parts := []*zip.File{body, findPart(archive, "word/footnotes.xml"), findPart(archive, "word/endnotes.xml")}
	for _, part := range parts {
		if err := readTokens(ctx, part, text.take); err != nil {
			return nil, damagedUnlessPastLimit(ctx, err)
		}
	}
	return text.paragraphs, nil
}

// findPart returns the file with the shortest name that matches a pattern, or nil.
func findPart(archive *zip.Reader, pattern string) *zip.File {
	var found *zip.File
	for _, file := range archive.File {
		matches, _ := path.Match(pattern, file.Name) // The patterns are well formed.
		if matches && (found == nil || len(file.Name) < len(found.Name)) {
			found = file
		}
	}
	return found
}

// readTokens passes each token of a part to take, with the names of the elements that are open around it.
// A nil part has no tokens.
func readTokens(ctx context.Context, part *zip.File, take func(token xml.Token, within []string) error) error {
	if part == nil {
		return nil
	}
	// The archive's reader fails if a part is longer than it says.
	if part.UncompressedSize64 > maxPartBytes {
		return document.ErrTooComplex
	}
	file, err := part.Open()
	if err != nil {
		return err
	}
	defer file.Close()
	limited := &io.LimitedReader{R: file}
	decoder := xml.NewDecoder(limited)
	var within []string
	for ctx.Err() == nil {
		limited.N = maxTokenBytes
		token, err := decoder.Token()
		if limited.N == 0 || len(within) > maxDepth {
			return document.ErrTooComplex
		}
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if _, isEnd := token.(xml.EndElement); isEnd {
			within = within[:len(within)-1]
		}
		if err := take(token, within); err != nil {
			return err
		}
		if start, isStart := token.(xml.StartElement); isStart {
			within = append(within, start.Name.Local)
		}
	}
	return ctx.Err()
}

// readHeadingStyles returns the IDs of the styles of headings. An ID depends on Word's language, but a name doesn't.
func readHeadingStyles(ctx context.Context, styles *zip.File) (map[string]bool, error) {
	isHeading := map[string]bool{}
	var id string
	err := readTokens(ctx, styles, func(token xml.Token, _ []string) error {
		start, isStart := token.(xml.StartElement)
		if !isStart {
			return nil
		}
		switch start.Name.Local {
		case "style":
			id = attribute(start, "styleId")
		case "name":
			if namesHeading(attribute(start, "val")) {
				isHeading[id] = true
			}
		}
		return nil
	})
	return isHeading, err
}

func namesHeading(style string) bool {
	style = strings.ToLower(style)
	return style == "title" || strings.HasPrefix(style, "heading")
}

func attribute(element xml.StartElement, name string) string {
	i := slices.IndexFunc(element.Attr, func(a xml.Attr) bool { return a.Name.Local == name })
	if i < 0 {
		return ""
	}
	return element.Attr[i].Value
}
