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
	if s.isEmpty() {
		return Reminder{}, NoTime
	}
	hourOrDate := s.clock.mayBeDate && !s.hasDay()
	weekWithoutDay := s.week != 0 && !s.hasWeekday()
	if s.unclear || hourOrDate || weekWithoutDay {
		return Reminder{}, Unclear
	}

	var r Reminder
	var ok bool
	switch {
	case s.repeats():
		r, ok = s.series(now)
	case s.after.elapsed != 0:
		r.Due, ok = s.dueAfterElapsed(now)
	default:
		r.Due, ok = s.singleDue(now, hebrew)
	}
	switch {
	case !ok, r.Due.After(now.AddDate(MaxYearsAhead, 0, 0)):
		return Reminder{}, Unclear
	case r.Due.After(now):
		return r, Understood
	case !s.hasClock() && calendar.Date(r.Due).Equal(calendar.Date(now)):
		// Only the hour that we supplied has passed, not the "today" that was asked for.
		return Reminder{}, Unclear
	}
	return Reminder{}, Past
}

// dueAfterElapsed resolves "in 2 hours" or "in a day and 3 hours". It fails if anything else was said of the time.
func (s *spec) dueAfterElapsed(now time.Time) (time.Time, bool) {
	start := now
	if s.after.months != 0 || s.after.days != 0 {
		start = instant(s.after.addTo(calendar.Date(now)), now.Hour()*60+now.Minute(), now.Location())
	}
	return start.Add(s.after.elapsed), *s == spec{after: s.after}
}

// addTo returns the date that lies the span's months and days after another.
func (s span) addTo(date time.Time) time.Time {
	return dateInMonth(date, s.months, date.Day()).AddDate(0, 0, s.days)
}

// singleDue resolves a day, a time of day or both, for a reminder that doesn't repeat.
func (s *spec) singleDue(now time.Time, hebrew bool) (time.Time, bool) {
	reading, ok := s.timeOfDay()
	if !ok {
		return time.Time{}, false
	}
	// "Tonight at 1" is the next one o'clock, whether it is said before midnight or after.
	saysOnlyTonight := *s == spec{near: today, part: night, clock: s.clock}
	if !s.hasDay() || saysOnlyTonight && reading >= midnight {
		return s.soonest((reading+midnight)%midnight, now)
	}
	date, ok := s.date(now, reading, hebrew)
	if !ok {
		return time.Time{}, false
	}
	// "Friday at 2 at night" may be the night before Friday or the one after.
	if s.part == night && reading >= midnight+60 {
		return time.Time{}, false
	}
	if date.Equal(calendar.Date(now)) && s.lacksHalfOfDay() && s.clock.hour >= 6 {
		// "today at 8" is whichever eight is still to come.
		reading = s.clock.hour*60 + s.clock.minute
		if !instant(date, reading, now.Location()).After(now) {
			reading += noon
		}
	}
	return instant(date, reading, now.Location()), true
}

// lacksHalfOfDay reports whether an hour was given, as in "at 8", and nothing says which half of the day is meant.
func (s *spec) lacksHalfOfDay() bool { return s.clock.form == eitherHalf && s.part == 0 }

// soonest returns the next moment at which the clocks show a reading. For an hour that lacks its half of the day, the
// reading twelve hours later counts too.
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
	otherHalf := upcoming((reading + noon) % midnight)
	if s.clock.hour < 6 {
		// "At 2" is in the afternoon. Only someone who is up late might mean the small hours, and that is unclear.
		isUpLate := now.Hour() < lateNightEnd || now.Hour() >= 22
		smallHourIsNear := otherHalf.Sub(now) <= lateNightEnd*time.Hour
		return due, !isUpLate || !smallHourIsNear
	}
	return slices.MinFunc([]time.Time{due, otherHalf}, time.Time.Compare), true
}

// timeOfDay returns the time of day in minutes, running on past midnight for the end of a night.
// It fails if the hour does not lie in the part of the day that was named.
func (s *spec) timeOfDay() (int, bool) {
	// usual is in minutes, for when no hour is given. from and to are the hours that the part allows.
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
		// "A quarter to 12am" is negative: it falls on the day before any day that was named.
		reading := c.hour*60 + c.minute
		return reading, reading >= 0 || !s.hasDay()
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
		// At 1 at night, "tomorrow" may mean the day that has just begun.
		isLateNight := now.Hour() < lateNightEnd && now.Hour()+now.Minute() > 0
		isNamedOtherwise := s.hasWeekday() || s.monthDay != 0
		if isLateNight && s.near != today && !isNamedOtherwise {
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
		// "On the 15th", said on the 15th after the hour, is next month's.
		hasPassedToday := date.Equal(current) && !instant(date, reading, now.Location()).After(now)
		if s.month == 0 && s.near == 0 && hasPassedToday {
			date, _ = s.calendarDate(current.AddDate(0, 0, 1))
		}
		dates = append(dates, date)
	}
	if len(dates) == 0 {
		return s.weekdayDate(now, reading, hebrew)
	}
	date := dates[0]
	datesAgree := len(slices.CompactFunc(dates, time.Time.Equal)) == 1
	weekdayAgrees := !s.hasWeekday() || s.weekdays[date.Weekday()]
	return date, datesAgree && weekdayAgrees
}

// calendarDate returns the first date that fits, from earliest on unless the year was given.
func (s *spec) calendarDate(earliest time.Time) (time.Time, bool) {
	if s.year != 0 {
		date := time.Date(s.year, time.Month(s.month), s.monthDay, 0, 0, 0, 0, time.UTC)
		return date, date.Day() == s.monthDay && int(date.Month()) == s.month
	}
	for months := range 12 * MaxYearsAhead {
		date := dateInMonth(earliest, months, s.monthDay)
		monthFits := s.month == 0 || s.month == int(date.Month())
		if monthFits && date.Day() == s.monthDay && !date.Before(earliest) {
			return date, true
		}
	}
	return earliest, false
}

// weekdayDate resolves a day that was named only by its weekday: "Friday", "next Friday", "Friday next week".
// It fails where people would disagree on which one is meant.
func (s *spec) weekdayDate(now time.Time, reading int, hebrew bool) (time.Time, bool) {
	current := calendar.Date(now)
	weekday := time.Weekday(slices.Index(s.weekdays[:], true))
	coming := weekStart(current.AddDate(0, 0, 7), weekday)
	// inWeek returns the weekday's date a number of weeks ahead, if weeks start on first.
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
