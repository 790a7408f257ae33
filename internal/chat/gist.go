package chat

import (
	"crypto/sha256"
	"hash/crc32"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"beckon/internal/lazyregexp"
)

// Gist returns the part of a message that is the same as it was received and as any phone exports it: its text
// without spaces and invisible characters. Exports tell little of attachments, so all of those have one gist.
func Gist(kind Kind, text string) string {
	switch kind {
	case KindText:
		return strings.Map(withoutBlank, text)
	case KindDeleted:
		return " deleted"
	default:
		return " attachment"
	}
}

// withoutBlank maps to nothing the characters that phones and databases add, drop or replace.
func withoutBlank(r rune) rune {
	if r == 0 || unicode.IsSpace(r) || r == unicode.ReplacementChar {
		return -1
	}
	if r >= utf8.RuneSelf && unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
		return -1
	}
	return r
}

// Stem is a gist up to its first mention, since every phone writes mentions its own way.
func Stem(gist string) string {
	if at := strings.IndexByte(gist, '@'); at >= 0 {
		return gist[:at+1]
	}
	return gist
}

// tellingChars is the length from which two people are unlikely to write the same text in one minute.
const tellingChars = 10

// Hash stands for a text in memory, where the text itself would be too large. It is never stored.
type Hash [16]byte

// Likeness is what it takes to compare a message with its copy from another source.
type Likeness struct {
	Gist, Stem Hash
	// Telling marks a text that is long enough to show who its sender is.
	Telling bool
}

// LikenessOf returns a message's Likeness, which is the same size for a message of any length.
func LikenessOf(kind Kind, text string) Likeness {
	gist := Gist(kind, text)
	isTelling := kind == KindText && utf8.RuneCountInString(gist) >= tellingChars
	likeness := Likeness{Gist: hashOf(gist), Telling: isTelling}
	likeness.Stem = likeness.Gist
	if stem := Stem(gist); stem != gist {
		likeness.Stem = hashOf(stem)
	}
	return likeness
}

func hashOf(text string) Hash {
	sum := sha256.Sum256([]byte(text))
	return Hash(sum[:len(Hash{})])
}

// Fingerprint is a 16-bit hash that matches a message among its sender's few of that minute. It can confirm a guess
// among a few thousand, so one that outlives its message must be made from BlurNumbers.
func Fingerprint(kind Kind, text string) int { return fingerprint(Stem(Gist(kind, text))) }

// TextFingerprint is a 16-bit hash that matches a text among all senders' messages. Every phone writes mentions its
// own way, so of a text with a mention it hashes only the stem and the last word. A text that ends with a mention
// may therefore not match.
func TextFingerprint(text string) int {
	gist := Gist(KindText, text)
	if stem := Stem(gist); stem != gist {
		words := strings.Fields(text)
		gist = stem + Gist(KindText, words[len(words)-1])
	}
	return fingerprint(gist)
}

func fingerprint(gist string) int { return int(crc32.ChecksumIEEE([]byte(gist)) & 0xffff) }

var longNumber = lazyregexp.New(`\p{Nd}(?:[\s.-]?\p{Nd}){2,}`)

// BlurNumbers replaces each number of three digits or more by its remainder. Near numbers still differ, but
// trying every code against a hash of the result leaves over 150 candidates for one of four digits.
func BlurNumbers(text string) string {
	const divisor = 61
	return longNumber.ReplaceAllStringFunc(text, func(number string) string {
		remainder := 0
		for _, r := range number {
			if unicode.IsDigit(r) {
				remainder = (remainder*10 + int(r)) % divisor
			}
		}
		return "#" + strconv.Itoa(remainder)
	})
}
