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

	"beckon/internal/chat"
)

// record is a head and all the lines up to the next one.
type record struct {
	line   int
	head   head
	notice bool
	// entry has no Time, because that takes the date order.
	entry chat.Entry
}

// recordReader cuts a chat into records. The first head sets the layout that all others must have.
type recordReader struct {
	lines  *bufio.Scanner
	line   int
	sorter sorter

	// open is the record whose lines are being gathered in text. Its line is zero when there is none.
	open record
	text []byte
}

func newRecordReader(r io.Reader) *recordReader {
	return &recordReader{lines: newLineScanner(r), sorter: sorter{people: map[string]chat.Person{}}}
}

// next returns io.EOF after the last record.
func (r *recordReader) next() (record, error) {
	for r.lines.Scan() && r.lines.Err() == nil {
		r.line++
		line := r.lines.Text()
		if !utf8.ValidString(line) {
			return record{}, fmt.Errorf("line %d: %q is not UTF-8 text; save the file as UTF-8, or %s",
				r.line, excerpt(line), exportAgain)
		}
		h, rest, ok := parseHead(line)
		if !ok || r.open.line != 0 && h.layout != r.open.head.layout {
			if err := r.continueWith(line); err != nil {
				return record{}, err
			}
			continue
		}
		if !h.hasTime {
			return record{}, fmt.Errorf("line %d: can't read the time in %q; correct it, or set the phone to "+
				"24-hour time and export again", r.line, h.stamp)
		}
		done, err := r.finish()
		r.open, r.text = record{line: r.line, head: h}, append(r.text[:0], rest...)
		if done.line != 0 || err != nil {
			return done, err
		}
	}
	switch err := r.lines.Err(); {
	case errors.Is(err, bufio.ErrTooLong):
		return record{}, tooLong(r.line + 1)
	case err != nil:
		return record{}, unreadable(err)
	case r.open.line == 0:
		return record{}, io.EOF
	}
	return r.finish()
}

func (r *recordReader) continueWith(line string) error {
	if r.open.line == 0 && trim(line) != "" {
		return fmt.Errorf("line %d: %q doesn't start with a date and a time; remove what stands before "+
			"the first message, or %s", r.line, excerpt(line), exportAgain)
	}
	if len(r.text)+1+len(line) > MaxMessageSize {
		return tooLong(max(r.open.line, 1))
	}
	r.text = append(append(r.text, '\n'), line...)
	return nil
}

// finish closes the open record, if there is one.
func (r *recordReader) finish() (record, error) {
	done := r.open
	if done.line == 0 {
		return done, nil
	}
	r.open = record{}
	// WhatsApp trims a message before sending it, so white space at its end is an editor's.
	text := string(bytes.TrimRightFunc(r.text, isPadding))
	done.entry, done.notice = r.sorter.sort(done.head, text)
	if len(r.sorter.people) > MaxSenders {
		return record{}, fmt.Errorf("line %d: the chat has more senders than the limit of %d; split it into "+
			"smaller .txt files", done.line, MaxSenders)
	}
	return done, nil
}

func tooLong(line int) error {
	return fmt.Errorf("line %d: the message is over the limit of %d MiB; shorten it or, if the file joins "+
		"several exports, import them one by one", line, MaxMessageSize>>20)
}

func excerpt(line string) string { return fmt.Sprintf("%.60s", line) }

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
	if end >= 0 && data[end] == '\r' && end+1 < len(data) && data[end+1] != '\n' {
		return end + 1, data[:end], nil
	}
	return bufio.ScanLines(data, atEOF)
}
