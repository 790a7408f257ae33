package when

import (
	"cmp"
	"time"

	"beckon/internal/calendar"
)

// series returns a repeat and its first occurrence.
func (s *spec) series(now time.Time) (Reminder, bool) {
	if every := s.every.elapsed(); every != 0 {
		return Reminder{Due: now.Add(every), Repeat: Repeat{Every: every}}, *s == spec{every: s.every} && s.every.count <= maxInterval
	}
	reading, ok := s.timeOfDay()
	start, count := calendar.Date(now), s.every.count
	r := Repeat{Clock: (reading + midnight) % midnight}
	allowed := spec{every: s.every, clock: s.clock, part: s.part}
	// step finds the first occurrence, which need not wait out a whole interval.
	step := r
	switch s.every.unit {
	case days:
		r.Days, step.Days = count, 1
	case weeks:
		allowed.weekdays, r.Weeks, r.Weekdays = s.weekdays, count, s.weekdays
		step.Weeks, step.Weekdays = 1, s.weekdays
		if !s.hasWeekday() {
			r.Weekdays[start.Weekday()] = true
			step = r
		}
	case months:
		allowed.monthDay, r.Months, r.MonthDay = s.monthDay, count, cmp.Or(s.monthDay, start.Day())
		if step = r; s.monthDay != 0 {
			step.Months = 1
		}
	default:
		allowed.month, allowed.monthDay = s.month, s.monthDay
		r.Months, r.MonthDay = 12*count, cmp.Or(s.monthDay, start.Day())
		if step = r; s.monthDay != 0 {
			date, exists := s.calendarDate(start)
			start, ok = date, ok && exists && s.month != 0
		}
	}
	// Past midnight, the day that was named is no longer the day of the occurrence.
	if !ok || *s != allowed || reading >= midnight && r.Days == 0 || r.Shortest() > MaxYearsAhead*366*day || count > 366*MaxYearsAhead {
		return Reminder{}, false
	}
	due := instant(start, r.Clock, now.Location())
	if !due.After(now) || !step.fallsOn(start, start) {
		due = step.Next(due, now)
	}
	return Reminder{Due: due, Repeat: r}, true
}
