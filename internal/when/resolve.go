package when

import (
	"slices"
	"time"

	"beckon/internal/calendar"
)

const (
	midnight    = 24 * 60
	defaultHour = 9 * 60
	// Until this hour, people who have not slept yet disagree with the calendar about the day.
	lateNightEnd = 4
)

// resolve turns what was said into a moment.
func (s *spec) resolve(now time.Time, hebrew bool) (Reminder, Verdict) {
	if *s == (spec{}) {
		return Reminder{}, NoTime
	}
	var r Reminder
	var ok bool
	switch {
	case s.unclear, s.clock.mayBeDate && !s.hasDay(), s.week != 0 && !s.hasWeekday():
	case s.every.count != 0:
		r, ok = s.series(now)
	case s.after.elapsed != 0:
		start := now
		if s.after.months != 0 || s.after.days != 0 {
			start = instant(s.after.addTo(calendar.Date(now)), now.Hour()*60+now.Minute(), now.Location())
		}
		r.Due, ok = start.Add(s.after.elapsed), *s == spec{after: s.after}
	default:
		r.Due, ok = s.singleDue(now, hebrew)
	}
	switch {
	case !ok, r.Due.After(now.AddDate(MaxYearsAhead, 0, 0)):
		return Reminder{}, Unclear
	case r.Due.After(now):
		return r, Understood
	case s.clock.form == 0 && calendar.Date(r.Due).Equal(calendar.Date(now)):
		// Only the hour that we supplied has passed, not the "today" that was asked for.
		return Reminder{}, Unclear
	}
	return Reminder{}, Past
}

func (s span) addTo(date time.Time) time.Time {
	return dateInMonth(date, s.months, date.Day()).AddDate(0, 0, s.days)
}

func (s *spec) singleDue(now time.Time, hebrew bool) (time.Time, bool) {
	reading, ok := s.timeOfDay()
	if !ok {
		return time.Time{}, false
	}
	tonight := *s == spec{near: today, part: s.part, clock: s.clock} && s.part == night && reading >= midnight
	if !s.hasDay() || tonight {
		return s.soonest((reading+midnight)%midnight, now)
	}
	date, ok := s.date(now, reading, hebrew)
	due := instant(date, reading, now.Location())
	if date.Equal(calendar.Date(now)) && s.lacksHalfOfDay() && s.clock.hour >= 6 {
		// "today at 8" is whichever eight is still to come.
		if due = instant(date, s.clock.hour*60+s.clock.minute, now.Location()); !due.After(now) {
			due = instant(date, s.clock.hour*60+s.clock.minute+noon, now.Location())
		}
	}
	// "Friday at 2 at night" may be the night before Friday or the one after.
	return due, ok && (s.part != night || reading < midnight+60)
}

// lacksHalfOfDay reports whether nothing says which half of the day is meant.
func (s *spec) lacksHalfOfDay() bool { return s.clock.form == eitherHalf && s.part == 0 }

// soonest returns the next time that the clocks show reading, or its twin if the hour is open.
func (s *spec) soonest(reading int, now time.Time) (time.Time, bool) {
	upcoming := func(reading int) time.Time {
		if t := instant(calendar.Date(now), reading, now.Location()); t.After(now) {
			return t
		}
		return instant(calendar.Date(now).AddDate(0, 0, 1), reading, now.Location())
	}
	due := upcoming(reading)
	if !s.lacksHalfOfDay() {
		return due, true
	}
	twin := upcoming((reading + noon) % midnight)
	if s.clock.hour < 6 {
		// Only someone who is still up might mean the small hours.
		return due, twin.Sub(now) > lateNightEnd*time.Hour || now.Hour() >= lateNightEnd && now.Hour() < 22
	}
	return slices.MinFunc([]time.Time{due, twin}, time.Time.Compare), true
}

// timeOfDay returns the time of day in minutes, running on past midnight for the end of a night.
// It fails if the hour does not lie in the part of the day that was named.
func (s *spec) timeOfDay() (int, bool) {
	part := [...]struct{ usual, from, to int }{
		0:         {defaultHour, 7, 18},
		morning:   {defaultHour, 0, 11},
		midday:    {noon, 11, 16},
		afternoon: {15 * 60, 12, 19},
		evening:   {19 * 60, 16, 24},
		night:     {21 * 60, 18, 29},
	}[s.part]
	c := s.clock
	step := 12
	switch {
	case c.form == 0:
		return part.usual, true
	case c.form == exact && s.part == 0:
		return c.hour*60 + c.minute, c.hour*60+c.minute >= 0 || !s.hasDay()
	case c.form == exact:
		step = 24
	}
	for hour := c.hour % step; hour <= part.to; hour += step {
		if hour >= part.from {
			return hour*60 + c.minute, true
		}
	}
	return 0, false
}

// date returns the day that was named. If it was named in two ways, they must agree.
func (s *spec) date(now time.Time, reading int, hebrew bool) (time.Time, bool) {
	current := calendar.Date(now)
	var dates []time.Time
	if s.near != 0 {
		lateNight := now.Hour() < lateNightEnd && now.Hour()+now.Minute() > 0
		if lateNight && s.near != today && !s.hasWeekday() && s.monthDay == 0 {
			return current, false
		}
		dates = append(dates, current.AddDate(0, 0, int(s.near-today)))
	}
	if s.after != (span{}) {
		dates = append(dates, s.after.addTo(current))
	}
	if s.monthDay != 0 {
		date, ok := s.calendarDate(current)
		if !ok {
			return current, false
		}
		if s.month == 0 && s.near == 0 && date.Equal(current) && !instant(date, reading, now.Location()).After(now) {
			date, _ = s.calendarDate(current.AddDate(0, 0, 1))
		}
		dates = append(dates, date)
	}
	if len(dates) == 0 {
		return s.weekdayDate(now, reading, hebrew)
	}
	date := dates[0]
	return date, len(slices.CompactFunc(dates, time.Time.Equal)) == 1 && (!s.hasWeekday() || s.weekdays[date.Weekday()])
}

// calendarDate returns the first date that fits, from earliest on unless the year was given.
func (s *spec) calendarDate(earliest time.Time) (time.Time, bool) {
	if s.year != 0 {
		date := time.Date(s.year, time.Month(s.month), s.monthDay, 0, 0, 0, 0, time.UTC)
		return date, date.Day() == s.monthDay && int(date.Month()) == s.month
	}
	for months := range 12 * MaxYearsAhead {
		date := dateInMonth(earliest, months, s.monthDay)
		if date.Day() == s.monthDay && !date.Before(earliest) && (s.month == 0 || s.month == int(date.Month())) {
			return date, true
		}
	}
	return earliest, false
}

func (s *spec) weekdayDate(now time.Time, reading int, hebrew bool) (time.Time, bool) {
	current, weekday := calendar.Date(now), time.Weekday(slices.Index(s.weekdays[:], true))
	coming := weekStart(current.AddDate(0, 0, 7), weekday)
	inWeek := func(ahead int, first time.Weekday) time.Time {
		return weekStart(weekStart(current, first).AddDate(0, 0, 7*ahead+6), weekday)
	}
	// Israel's week starts on Sunday. English speakers differ, so both their readings must agree.
	first := time.Monday
	if hebrew {
		first = time.Sunday
	}
	switch {
	case s.week != 0:
		date := inWeek(int(s.week-this), time.Sunday)
		return date, date.Equal(inWeek(int(s.week-this), first))
	case s.which == next:
		// Some mean the first one to come, and some the one in next week.
		return coming, coming.Equal(inWeek(1, time.Sunday)) && coming.Equal(inWeek(1, first))
	case weekday != current.Weekday():
		return coming, true
	case s.which == this:
		return current, true
	}
	if s.lacksHalfOfDay() && reading < noon {
		reading += noon
	}
	// Today's own name means next week, unless the hour could still be today's.
	return coming, !s.hasHour() || !instant(current, reading, now.Location()).After(now)
}
