package chatexport

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// maxGap is the most bytes of words and punctuation between the numbers of a head.
const maxGap = 48

// cursor is the unread part of a line. It steps over invisible characters, which right-to-left
// locales scatter through their dates.
type cursor struct{ rest string }

// peek returns the next visible character without reading it.
func (c *cursor) peek() (r rune, size int) {
	for {
		r, size = utf8.DecodeRuneInString(c.rest)
		if !isInvisible(r) {
			return r, size
		}
		c.rest = c.rest[size:]
	}
}

// take reads one of the characters in set, or returns zero.
func (c *cursor) take(set string) rune {
	r, size := c.peek()
	if !strings.ContainsRune(set, r) {
		return 0
	}
	c.rest = c.rest[size:]
	return r
}

func (c *cursor) takeSpace() bool { return c.take(" \u00a0\u202f") != 0 }

// number reads up to four digits.
func (c *cursor) number() (value, width int) {
	for width < 4 {
		r, size := c.peek()
		digit, ok := digitValue(r)
		if !ok {
			break
		}
		value = value*10 + digit
		width++
		c.rest = c.rest[size:]
	}
	return value, width
}

// gap reads up to the next digit, colon, dash or closing bracket.
func (c *cursor) gap() string {
	end := len(c.rest)
	for i, r := range c.rest {
		if i > maxGap || unicode.IsDigit(r) || strings.ContainsRune(":]-–", r) {
			end = i
			break
		}
	}
	gap := c.rest[:end]
	c.rest = c.rest[end:]
	return gap
}
