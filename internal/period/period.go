// Package period reads a stretch of the past from English or Hebrew: "last March", "מאז יום ראשון".
package period

import (
	"strings"
	"time"

	"beckon/internal/calendar"
)

// Span is the time from From up to, but not including, Until. Until may be in the future, as for "today".
type Span struct{ From, Until time.Time }

// Find returns the first period in a text, in now's zone, and the text without it. A day or month
// with no year is the latest one. Weeks start on Sunday in Hebrew and on Monday in English.
func Find(text string, now time.Time) (span Span, rest string, found bool) {
	tokens := tokenize(text)
	for first := range tokens {
		// "Next week" and "בשבוע הבא" are not in the past.
		if first > 0 && tokens[first-1].is(wordNext) {
			continue
		}
		r := reader{cursor: cursor{tokens, first}, now: now, isHebrew: tokens[first].isHebrew}
		span, found := r.period()
		if !found || r.peek().is(wordComing) {
			continue
		}
		before := strings.TrimSpace(text[:tokens[first].start])
		after := strings.TrimSpace(text[tokens[r.at-1].end:])
		return span, strings.TrimSpace(before + " " + after), true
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

// add moves a time by count units. For a day or more, pass a date or a clock reading in UTC, where no clock change
// gets in the way.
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

// ago returns the whole unit that lies count units before now.
func (r *reader) ago(u unit, count int) Span {
	if u >= day {
		return r.unitAround(u, u.add(r.today(), -count))
	}
	// Nobody who says "two hours ago" means it to the minute.
	t := u.add(r.now, -count)
	return Span{t.Add(-time.Hour), t.Add(time.Hour)}
}

// lastUnits returns the count units that end now.
func (r *reader) lastUnits(u unit, count int) Span {
	if u < day {
		return Span{u.add(r.now, -count), r.now}
	}
	return Span{calendar.Moment(u.add(calendar.Reading(r.now), -count), r.now.Location()), r.now}
}

func (r *reader) today() time.Time { return calendar.Date(r.now) }

// between returns the time from one date or clock reading to another.
func (r *reader) between(from, until time.Time) Span {
	return Span{calendar.Moment(from, r.now.Location()), calendar.Moment(until, r.now.Location())}
}

// unitAround returns the whole day, week, month or year in which a date falls. For a weekend it returns the last one
// that had begun by that date.
func (r *reader) unitAround(u unit, date time.Time) Span {
	from := date
	firstDay := time.Monday
	if r.isHebrew {
		firstDay = time.Sunday
	}
	switch u {
	case weekend:
		from = latestWeekday(firstDay+5, from)
		return r.between(from, day.add(from, 2))
	case week:
		from = latestWeekday(firstDay, from)
	case month:
		from = from.AddDate(0, 0, 1-from.Day())
	case year:
		from = from.AddDate(0, 0, 1-from.YearDay())
	case minute, hour, day:
	}
	return r.between(from, u.add(from, 1))
}

// latestWeekday returns the last day, up to and including t, that falls on a weekday.
func latestWeekday(weekday time.Weekday, t time.Time) time.Time {
	return day.add(t, -int(t.Weekday()-weekday+7)%7)
}
