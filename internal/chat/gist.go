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
			if unicode.IsSpace(r) || r == 0 || r == unicode.ReplacementChar || unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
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

// Digest knows a message again among its sender's few of that minute, and is far too short to tell its text.
func Digest(kind Kind, text string) int { return digest(Stem(Gist(kind, text))) }

// TextDigest knows it among everyone's, whoever the mentions in it are called, unless it ends with one.
func TextDigest(text string) int {
	gist := Gist(KindText, text)
	if words := strings.Fields(text); Stem(gist) != gist {
		gist = Stem(gist) + Gist(KindText, words[len(words)-1])
	}
	return digest(gist)
}

func digest(gist string) int { return int(crc32.ChecksumIEEE([]byte(gist)) & 0xffff) }
