// Package secret finds credentials in text that is about to be sent.
package secret

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Scan reports whether the text holds one of the bot's own credentials, email addresses or secret URLs, or
// anything shaped like a well-known token or key. kind names what was found and never holds the value.
func Scan(text string, own []string) (kind string, found bool) {
	text = plainLetters(text)
	bare := lettersAndDigits(text)
	for _, value := range own {
		value = strings.TrimSpace(value)
		if urlShape.MatchString(value) {
			if holdsURL(bare, value) {
				return "own secret URL", true
			}
			continue
		}
		isEmail := emailShape.MatchString(value)
		if isEmail && holdsEmail(text, bare, value) {
			return "own email address", true
		}
		if !isEmail && holdsCredential(bare, value) {
			return "own credential", true
		}
	}
	return findShape(text)
}

// plainLetters turns styled and full-width letters into plain ones, and drops what can't be seen.
func plainLetters(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Mn, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return r
	}, norm.NFKD.String(text))
}

// lettersAndDigits keeps only letters and digits, in one case, so that no spacing or markup can split a value.
func lettersAndDigits(text string) string {
	return strings.Map(func(r rune) rune {
		if !unicode.In(r, unicode.L, unicode.N) {
			return -1
		}
		return unicode.ToLower(r)
	}, text)
}
