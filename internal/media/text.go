package media

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"beckon/internal/chat"
)

const maxTextBytes = 256 << 10

// readText accepts UTF-8, or UTF-16 that starts with a byte order mark. It refuses a file that is
// binary, blank or too large.
func readText(data []byte) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", chat.ErrMediaUnsupported
	}
	isText := utf8.Valid(text) && !bytes.ContainsFunc(text, isBinary)
	isBlank := len(bytes.TrimSpace(text)) == 0
	if !isText || isBlank {
		return "", chat.ErrMediaUnsupported
	}
	// The size is checked last, so that a large file of another kind is called unsupported and not too large.
	if len(data) > maxTextBytes {
		return "", fmt.Errorf("%w: a text may have %d KiB", chat.ErrMediaTooLarge, maxTextBytes>>10)
	}
	return string(text), nil
}

// isBinary reports whether r is a control character, other than white space and the escape that colours a log.
func isBinary(r rune) bool {
	isControl := r < ' '
	isSpace := '\t' <= r && r <= '\r'
	return isControl && !isSpace && r != '\x1b'
}
