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

func readText(data []byte) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	switch {
	case err != nil, !utf8.Valid(text), bytes.ContainsFunc(text, isBinary), len(bytes.TrimSpace(text)) == 0:
		return "", chat.ErrMediaUnsupported
	case len(data) > maxTextBytes:
		return "", fmt.Errorf("%w: a text may have %d KiB", chat.ErrMediaTooLarge, maxTextBytes>>10)
	default:
		return string(text), nil
	}
}

// isBinary reports a control character other than white space and the escape that colours a log.
func isBinary(r rune) bool { return r < '\t' || r > '\r' && r < ' ' && r != '\x1b' }
