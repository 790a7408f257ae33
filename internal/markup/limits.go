package markup

import "unicode/utf8"

// maxReplyBytes is as much of a model's reply as is read. It holds WhatsApp's longest message in any script.
const maxReplyBytes = 256 << 10

// withinReplyLimit cuts a reply to maxReplyBytes, and marks the cut.
func withinReplyLimit(text string) string {
	if len(text) <= maxReplyBytes {
		return text
	}
	end := maxReplyBytes - len(ellipsis)
	for end > 0 && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end] + ellipsis
}
