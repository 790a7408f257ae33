// Package markup turns a model's text into what a WhatsApp chat should show.
package markup

import (
	"strings"
	"unicode"
)

// Options are the settings that shape a reply.
type Options struct {
	Prefix string
	// MaxChars limits the runes of the result, prefix and formatting included. Zero means no limit.
	MaxChars    int
	PlainDashes bool
}

// Render turns Markdown into WhatsApp's formatting. It returns "" if there is nothing to see.
func Render(markdown string, options Options) string {
	markdown = withinReplyLimit(strings.ToValidUTF8(markdown, "\uFFFD"))
	body, startsWithBlock := convert(markdown)
	if !hasVisible(body.plain()) {
		return ""
	}
	if options.PlainDashes {
		body = body.withPlainDashes()
	}
	prefix := options.Prefix
	// WhatsApp sees a list or a quote only at the start of a line.
	if startsWithBlock && prefix != "" && !strings.HasSuffix(prefix, "\n") {
		prefix += "\n"
	}
	return formatWithin(prefix, body.withPlainLinks(), options.MaxChars)
}

// hasVisible reports whether a text has anything but spaces and invisible characters.
func hasVisible(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool {
		return !unicode.In(r, unicode.Z, unicode.Cc, unicode.Cf,
			unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
	})
}
