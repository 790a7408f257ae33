// Package schedule works out local times that repeat: when a digest is due, and quiet hours.
package schedule

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"beckon/internal/calendar"
)

// Clock is a time of day, in minutes after midnight.
type Clock int

// ParseClock reads a time such as "20:00".
func ParseClock(text string) (Clock, error) {
	t, err := time.Parse("15:04", strings.TrimSpace(text))
	if err != nil {
		return 0, errors.New(`must be a time of day such as "20:00"`)
	}
	return clockOf(t), nil
}

func clockOf(t time.Time) Clock { return Clock(60*t.Hour() + t.Minute()) }

func (c Clock) String() string { return fmt.Sprintf("%02d:%02d", c/60, c%60) }

// on returns the moment at this time of day, a number of days after a given day and in that day's zone.
func (c Clock) on(day time.Time, days int) time.Time {
	date := calendar.Date(day).AddDate(0, 0, days)
	return calendar.Moment(date.Add(time.Duration(c)*time.Minute), day.Location())
}

// ParseWeekday reads a day's English name.
func ParseWeekday(text string) (time.Weekday, error) {
	for day := time.Sunday; day <= time.Saturday; day++ {
		if strings.EqualFold(day.String(), strings.TrimSpace(text)) {
			return day, nil
		}
	}
	return 0, errors.New(`must be a day of the week such as "sunday"`)
}

// Slots are a time of each day, or of one day of each week.
type Slots struct {
	At     Clock
	Weekly bool
	Day    time.Weekday
}

// Last is the latest slot that isn't after now, in now's zone.
func (s Slots) Last(now time.Time) time.Time {
	for days := 0; ; days-- {
		slot := s.At.on(now, days)
		// A clock change can push a late slot over midnight, so the weekday comes from the date and not from the slot.
		weekday := calendar.Date(now).AddDate(0, 0, days).Weekday()
		isRightDay := !s.Weekly || weekday == s.Day
		if isRightDay && !slot.After(now) {
			return slot
		}
	}
}

// Quiet is a part of each day, which may span midnight. The zero value is none.
type Quiet struct{ From, To Clock }

var errNotARange = errors.New(`must be a range such as "22:00-07:00", or "" for none`)

// ParseQuiet reads a range such as "22:00-07:00", or "" for none.
func ParseQuiet(text string) (Quiet, error) {
	if text == "" {
		return Quiet{}, nil
	}
	first, second, _ := strings.Cut(strings.ReplaceAll(text, "–", "-"), "-")
	from, err := ParseClock(first)
	if err != nil {
		return Quiet{}, errNotARange
	}
	to, err := ParseClock(second)
	if err != nil {
		return Quiet{}, errNotARange
	}
	return Quiet{from, to}, nil
}

func (q Quiet) String() string { return q.From.String() + "-" + q.To.String() }

// Holds reports whether a time is within the quiet hours of its own zone.
func (q Quiet) Holds(t time.Time) bool {
	now := clockOf(t)
	if q.From <= q.To {
		return now >= q.From && now < q.To
	}
	return now >= q.From || now < q.To
}

// Deadline is limit, or the start of the next quiet hours if that comes first.
func (q Quiet) Deadline(now, limit time.Time) time.Time {
	start := q.From.on(now, 0)
	if !start.After(now) {
		start = q.From.on(now, 1)
	}
	if q.From == q.To || start.After(limit) {
		return limit
	}
	return start
}
