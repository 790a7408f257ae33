package when

import (
	"cmp"
	"time"

	"beckon/internal/calendar"
)

// series resolves a repeat, such as "every other Tuesday at 8", and finds its first occurrence.
func (s *spec) series(now time.Time) (Reminder, bool) {
	if every := s.every.elapsed(); every != 0 {
		saysNothingElse := *s == spec{every: s.every}
		ok := saysNothingElse && s.every.count <= maxInterval
		return Reminder{Due: now.Add(every), Repeat: Repeat{Every: every}}, ok
	}
	reading, ok := s.timeOfDay()
	if !ok || !s.fitsItsInterval() {
		return Reminder{}, false
	}
	start := calendar.Date(now)
	r := s.calendarRepeat(start, reading)
	// Past midnight, the day that was named is no longer the day of the occurrence.
	slipsToNextDay := reading >= midnight && r.Days == 0
	isTooRare := r.Shortest() > MaxYearsAhead*366*day || s.every.count > 366*MaxYearsAhead
	if slipsToNextDay || isTooRare {
		return Reminder{}, false
	}
	if s.every.unit == years && s.monthDay != 0 {
		start, ok = s.calendarDate(start)
		if !ok || s.month == 0 {
			return Reminder{}, false
		}
	}

	search := s.searchForFirst(r)
	due := instant(start, r.Clock, now.Location())
	if !due.After(now) || !search.fallsOn(start, start) {
		due = search.Next(due, now)
	}
	return Reminder{Due: due, Repeat: r}, true
}

// fitsItsInterval reports whether all that was said suits the repeat's unit. "Every month on Friday" doesn't.
func (s *spec) fitsItsInterval() bool {
	allowed := spec{every: s.every, clock: s.clock, part: s.part}
	switch s.every.unit {
	case days:
	case weeks:
		allowed.weekdays = s.weekdays
	case months:
		allowed.monthDay = s.monthDay
	default:
		allowed.month = s.month
		allowed.monthDay = s.monthDay
	}
	return *s == allowed
}

// calendarRepeat returns the Repeat for an interval of days or more. A day that was not named is that of start.
func (s *spec) calendarRepeat(start time.Time, reading int) Repeat {
	r := Repeat{Clock: (reading + midnight) % midnight}
	switch s.every.unit {
	case days:
		r.Days = s.every.count
	case weeks:
		r.Weeks = s.every.count
		r.Weekdays = s.weekdays
		if !s.hasWeekday() {
			r.Weekdays[start.Weekday()] = true
		}
	case months:
		r.Months = s.every.count
		r.MonthDay = cmp.Or(s.monthDay, start.Day())
	default:
		r.Months = 12 * s.every.count
		r.MonthDay = cmp.Or(s.monthDay, start.Day())
	}
	return r
}

// searchForFirst returns the Repeat that finds r's first occurrence, which need not wait out a whole interval:
// "every other Tuesday" starts on the coming Tuesday.
func (s *spec) searchForFirst(r Repeat) Repeat {
	switch {
	case s.every.unit == days:
		r.Days = 1
	case s.every.unit == weeks && s.hasWeekday():
		r.Weeks = 1
	case s.every.unit == months && s.monthDay != 0:
		r.Months = 1
	}
	return r
}
