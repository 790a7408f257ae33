package media

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"beckon/internal/chat"
)

const maxTextBytes = 256 << 10

// DecodeText accepts UTF-8, or UTF-16 that starts with a byte order mark. It reports false for any other file.
func DecodeText(data []byte) (string, bool) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return "", false
	}
	if !utf8.Valid(text) || bytes.ContainsFunc(text, isBinary) {
		return "", false
	}
	return string(text), true
}

// readText refuses a file that is binary, blank or too large.
func readText(data []byte) (string, error) {
	text, isText := DecodeText(data)
	if !isText || strings.TrimSpace(text) == "" {
		return "", chat.ErrMediaUnsupported
	}
	// The size is checked last, so that a large file of another kind is called unsupported and not too large.
	if len(data) > maxTextBytes {
		return "", fmt.Errorf("%w: a text may have %d KiB", chat.ErrMediaTooLarge, maxTextBytes>>10)
	}
	return text, nil
}

// isBinary reports whether r is a control character, other than white space and the escape that colours a log.
func isBinary(r rune) bool {
	isControl := r < ' '
	isSpace := '\t' <= r && r <= '\r'
	return isControl && !isSpace && r != '\x1b'
}
