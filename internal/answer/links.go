package answer

import (
	"slices"
	"strings"
	"unicode/utf8"

	"beckon/internal/config"
	"beckon/internal/outbox"
)

// renderWithLinks is outbox.Render, followed by a line for each source that the rendered text doesn't show.
// The text is cut to make room for those. Anthropic requires the sources of a searched answer to be shown.
func renderWithLinks(bot config.Bot, markdown string, sources []string) string {
	limit := bot.MaxReplyChars
	text := outbox.Render(bot, markdown)
	// The sources may have all the room that the text leaves. They may cut it to a third of the limit, and no further.
	room := limit - min(utf8.RuneCountInString(text), limit/3)
	var listed []string
	for {
		// Each cut may remove a link from the text, which must then be listed too.
		next := slices.IndexFunc(sources, func(source string) bool {
			isShown := slices.Contains(listed, source) || showsLink(text, source)
			return !isShown && utf8.RuneCountInString(linkLines(append(listed, source))) <= room
		})
		if next < 0 {
			return text + linkLines(listed)
		}
		listed = append(listed, sources[next])
		bot.MaxReplyChars = limit - utf8.RuneCountInString(linkLines(listed))
		text = outbox.Render(bot, markdown)
	}
}

func linkLines(sources []string) string {
	if len(sources) == 0 {
		return ""
	}
	return "\n\n" + strings.Join(sources, "\n")
}

// showsLink reports whether text has this very address, and not just a longer one that starts with it.
func showsLink(text, address string) bool {
	for word := range strings.FieldsSeq(text) {
		_, rest, found := strings.Cut(word, address)
		if found && strings.Trim(rest, `.,;:!?)]>"'*/`) == "" {
			return true
		}
	}
	return false
}
