// Package period reads a stretch of the past from English or Hebrew: "last March", "מאז יום ראשון".
package period

import (
	"strings"
	"time"
)

// Span is the time from From up to, but not including, Until. Until may be in the future, as for "today".
type Span struct{ From, Until time.Time }

// Find returns the first period in a text, in now's zone, and the text without it. A day or month
// with no year is the latest one. Weeks start on Sunday in Hebrew and on Monday in English.
func Find(text string, now time.Time) (span Span, rest string, found bool) {
	tokens := tokenize(text)
	for first := range tokens {
		if first > 0 && tokens[first-1].is(wordNext) {
			continue
		}
		r := reader{cursor: cursor{tokens, first}, now: now, hebrew: tokens[first].hebrew}
		if span, found := r.period(); found && !r.peek().is(wordComing) {
			before, after := text[:tokens[first].start], text[tokens[r.at-1].end:]
			return span, strings.TrimSpace(strings.TrimSpace(before) + " " + strings.TrimSpace(after)), true
		}
	}
	return Span{}, text, false
}

// unit is a length of calendar time.
type unit int

const (
	minute unit = iota
	hour
	day
	weekend
	week
	month
	year
)

func (u unit) add(t time.Time, count int) time.Time {
	switch u {
	case minute:
		return t.Add(time.Duration(count) * time.Minute)
	case hour:
		return t.Add(time.Duration(count) * time.Hour)
	case day:
		return t.AddDate(0, 0, count)
	case weekend, week:
		return t.AddDate(0, 0, 7*count)
	case year:
		count *= 12
	case month:
	}
	moved := t.AddDate(0, count, 0)
	if moved.Day() != t.Day() {
		// The month was too short, and AddDate ran into the next.
		return moved.AddDate(0, 0, -moved.Day())
	}
	return moved
}

// around returns the whole unit in which t falls, or for a weekend the last to have begun.
func (r *reader) around(u unit, t time.Time) Span {
	y, m, d := t.Date()
	from := time.Date(y, m, d, 0, 0, 0, 0, t.Location())
	firstDay := time.Monday
	if r.hebrew {
		firstDay = time.Sunday
	}
	switch u {
	case minute, hour:
		// Nobody who says "two hours ago" means it to the minute.
		return Span{t.Add(-time.Hour), t.Add(time.Hour)}
	case weekend:
		from = latest(firstDay+5, from)
		return Span{from, day.add(from, 2)}
	case week:
		from = latest(firstDay, from)
	case month:
		from = from.AddDate(0, 0, 1-d)
	case year:
		from = from.AddDate(0, 0, 1-from.YearDay())
	case day:
	}
	return Span{from, u.add(from, 1)}
}

// latest steps back from t to a weekday, which may be its own.
func latest(weekday time.Weekday, t time.Time) time.Time {
	return day.add(t, -int(t.Weekday()-weekday+7)%7)
}
