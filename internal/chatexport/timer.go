package chatexport

import (
	"strings"
	"time"
)

const oneDay = 24 * time.Hour

// readTimer reads a notice about disappearing messages. One that gives no length of time turns them off.
func readTimer(notice string) (lifetime time.Duration, found bool) {
	if len(notice) > maxNotice {
		return 0, false
	}
	folded := fold(notice)
	var before, after string
	found = timerNotices.find(func(phrase string) (occurs bool) {
		before, after, occurs = strings.Cut(folded, phrase)
		return occurs
	})
	// Members choose the group's name, which a notice may quote.
	if !found || endsInsideQuotes(before+"x") || groupEvents.occursIn(before) {
		return 0, false
	}
	// A number before the phrase may be part of a name or a phone number.
	return lifetimeIn(after), true
}

// lifetimeIn reads the first number in text. WhatsApp offers 24 hours, 7 days and 90 days, so the number tells its
// unit in any language. Any other number needs its unit in English.
func lifetimeIn(text string) time.Duration {
	start := strings.IndexFunc(text, func(r rune) bool {
		_, isDigit := digitValue(r)
		return isDigit
	})
	if start < 0 {
		return 0
	}
	c := cursor{text[start:]}
	number, _ := c.number()
	unit := strings.TrimSpace(c.rest)
	switch {
	case strings.HasPrefix(unit, "minute"):
		return time.Duration(number) * time.Minute
	case strings.HasPrefix(unit, "hour"):
		return time.Duration(number) * time.Hour
	case strings.HasPrefix(unit, "day"), number == 7, number == 90:
		return time.Duration(number) * oneDay
	case number == 24:
		return oneDay
	}
	return 0
}
