package chat

import (
	"hash/crc32"
	"strings"
	"unicode"
)

// Gist is the same for a message as it was received and as any phone exports it. Exports tell
// little of attachments, so all of those have one gist.
func Gist(kind Kind, text string) string {
	switch kind {
	case KindText:
		return strings.Map(func(r rune) rune {
			if unicode.IsSpace(r) || unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
				return -1
			}
			return r
		}, text)
	case KindDeleted:
		return " deleted"
	default:
		return " attachment"
	}
}

// Stem is a gist up to its first mention, since every phone writes mentions its own way.
func Stem(gist string) string {
	if at := strings.IndexByte(gist, '@'); at >= 0 {
		return gist[:at+1]
	}
	return gist
}

// Digest knows a message again among the few of its minute, and is far too short to tell its text.
func Digest(kind Kind, text string) int {
	return int(crc32.ChecksumIEEE([]byte(Stem(Gist(kind, text)))) & 0xffff)
}
