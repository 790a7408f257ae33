package chatexport

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// record is a head and all the lines up to the next one.
type record struct {
	line int
	head head
	// undated marks the line with no head that opens a Web export.
	undated bool
	// text is what follows the head.
	text string
	// pasted are the lines of the text that open with a head of another layout.
	pasted Lines
}

// recordReader cuts a chat into records. The first head sets the layout that all others must have.
type recordReader struct {
	lines *bufio.Scanner
	line  int

	// open is the record whose lines are being gathered in text. Its line is zero when there is none.
	open record
	text []byte
}

func newRecordReader(r io.Reader) *recordReader { return &recordReader{lines: newLineScanner(r)} }

// next returns io.EOF after the last record.
func (r *recordReader) next() (record, error) {
	for r.lines.Scan() {
		// After a failed read, the scanner still hands out the part of a line that it has.
		if r.lines.Err() != nil {
			break
		}
		r.line++
		done, err := r.take(r.lines.Text())
		if err != nil {
			return record{}, err
		}
		if done.line != 0 {
			return done, nil
		}
	}
	err := r.lines.Err()
	if errors.Is(err, bufio.ErrTooLong) {
		return record{}, tooLong(r.line + 1)
	}
	if err != nil {
		return record{}, unreadable(err)
	}
	if r.open.line == 0 {
		return record{}, io.EOF
	}
	if r.open.undated {
		return record{}, r.undatedError()
	}
	return r.finish(), nil
}

// take reads one line, and returns the record that it closes, if any.
func (r *recordReader) take(line string) (record, error) {
	if !utf8.ValidString(line) {
		return record{}, fmt.Errorf("line %d: %q is not UTF-8 text; save the file as UTF-8, or %s",
			r.line, excerpt(line), exportAgain)
	}
	h, rest, isHead := parseHead(line)
	hasStarted := r.open.line != 0 && !r.open.undated
	switch {
	case !isHead && !hasStarted:
		return record{}, r.takeUndated(line)
	case !isHead:
		return record{}, r.continueWith(line)
	case hasStarted && h.layout != r.open.head.layout:
		r.open.pasted.add(r.line)
		return record{}, r.continueWith(line)
	case r.open.undated && h.layout.frame != bracketed && !isEncryptionOpening(string(r.text)):
		return record{}, r.undatedError()
	case !h.hasTime:
		return record{}, fmt.Errorf("line %d: can't read the time in %q; correct it, or set the phone to "+
			"24-hour time and export again", r.line, h.stamp)
	}
	done := r.finish()
	r.open = record{line: r.line, head: h}
	r.text = append(r.text[:0], rest...)
	return done, nil
}

// takeUndated reads a line before the first head. A Web export has one there, in its owner's language.
func (r *recordReader) takeUndated(line string) error {
	if trim(line) == "" {
		return nil
	}
	if r.open.undated {
		return r.undatedError()
	}
	r.open = record{line: r.line, undated: true}
	r.text = append(r.text[:0], line...)
	return nil
}

func (r *recordReader) undatedError() error {
	return fmt.Errorf("line %d: %q doesn't start with a date and a time; remove what stands before "+
		"the first message, or %s", r.open.line, excerpt(string(r.text)), exportAgain)
}

// continueWith adds a line to the text of the open record.
func (r *recordReader) continueWith(line string) error {
	if len(r.text)+1+len(line) > MaxMessageSize {
		return tooLong(r.open.line)
	}
	r.text = append(append(r.text, '\n'), line...)
	return nil
}

// finish closes the open record. Its line is zero if there was none.
func (r *recordReader) finish() record {
	done := r.open
	r.open = record{}
	// WhatsApp trims a message before sending it, so white space at its end is an editor's.
	done.text = string(bytes.TrimRightFunc(r.text, isPadding))
	return done
}

func tooLong(line int) error {
	return fmt.Errorf("line %d: the message is over the limit of %d MiB; shorten it or, if the file joins "+
		"several exports, import them one by one", line, MaxMessageSize>>20)
}

func excerpt(line string) string { return fmt.Sprintf("%.60s", line) }

// newLineScanner reads lines of UTF-8, or of UTF-16 where a byte-order mark says so.
func newLineScanner(r io.Reader) *bufio.Scanner {
	// A decoder in place of Nop would turn invalid bytes into U+FFFD unseen.
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, MaxMessageSize)
	lines.Split(splitLine)
	return lines
}

// splitLine is bufio.ScanLines for LF, CRLF and a lone CR.
func splitLine(data []byte, atEOF bool) (advance int, line []byte, err error) {
	end := bytes.IndexAny(data, "\r\n")
	isLoneCR := end >= 0 && data[end] == '\r' && end+1 < len(data) && data[end+1] != '\n'
	if isLoneCR {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}
