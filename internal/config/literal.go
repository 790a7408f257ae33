package config

import (
	"fmt"
	"strings"
	"unicode"
)

// literal writes a value as TOML, on one line.
func literal[V Value](value V) string {
	switch value := any(value).(type) {
	case string:
		return quote(value)
	case []string:
		return "[" + quoteAll(value) + "]"
	default:
		return fmt.Sprint(value)
	}
}

// quote writes a TOML string in double quotes, like the rest of the file. It escapes every character
// that could break the line or reorder it on screen.
func quote(text string) string {
	var quoted strings.Builder
	quoted.WriteByte('"')
	for _, r := range text {
		switch {
		case r == '"' || r == '\\':
			quoted.WriteString(`\` + string(r))
		case unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control):
			fmt.Fprintf(&quoted, `\u%04X`, r)
		default:
			quoted.WriteRune(r)
		}
	}
	quoted.WriteByte('"')
	return quoted.String()
}

// quoteAll quotes each text, and joins them with commas.
func quoteAll[T ~string](texts []T) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = quote(string(text))
	}
	return strings.Join(quoted, ", ")
}
