// Package terminal keeps members' text from steering a terminal that shows it.
package terminal

import (
	"fmt"
	"strings"
	"unicode"
)

// Printable removes every control character but tabs and line endings.
func Printable(text string) string {
	lines := strings.Split(text, "\r\n")
	for i, line := range lines {
		lines[i] = strings.Map(withoutControl, line)
	}
	return strings.Join(lines, "\r\n")
}

func withoutControl(r rune) rune {
	if unicode.IsControl(r) && r != '\n' && r != '\t' {
		return -1
	}
	return r
}

// EscapeJSON escapes the controls that JSON lets stand, U+007F to U+009F. The value stays the same.
func EscapeJSON(encoded string) string {
	var escaped strings.Builder
	escaped.Grow(len(encoded))
	for _, r := range encoded {
		if r >= 0x7f && r <= 0x9f {
			fmt.Fprintf(&escaped, `\u%04x`, r)
		} else {
			escaped.WriteRune(r)
		}
	}
	return escaped.String()
}
