package when

import "time"

// interval is the "two weeks" of "every two weeks".
type interval struct {
	count int
	unit  unit
}

// elapsed returns the length of an interval of minutes or hours, and zero for any other.
func (v interval) elapsed() time.Duration {
	switch v.unit {
	case minutes:
		return time.Duration(v.count) * time.Minute
	case hours:
		return time.Duration(v.count) * time.Hour
	default:
		return 0
	}
}

// repeat reads "every other Tuesday", "daily", "on Mondays" or "כל שעתיים".
func (p *parser) repeat() (spec, bool) {
	p.take("on ב")
	if u, ok := p.pick(unitAdverbs); ok {
		return spec{every: interval{1, unit(u)}}, true
	}
	switch {
	case p.take("every each כל מדי"):
		return p.afterEvery()
	case p.take("once", "a an per every") || p.take("פעם", "ב") || p.take("אחת", "ל"):
		if u, ok := p.pick("hour day week month year"); ok {
			return spec{every: interval{1, hours + unit(u)}}, true
		}
		return p.interval()
	case p.is(weekdayPlurals) || p.is("weekdays") || p.take("ימי ימים"):
		// "every other week on Mondays" has given the interval.
		return p.weekdayList(max(1, p.soFar.every.count))
	}
	return spec{}, false
}

// afterEvery reads what follows "every": "15th of the month", "March 3rd", "other Monday", "morning" or "2 hours".
func (p *parser) afterEvery() (spec, bool) {
	count := 1
	if p.take("other") {
		count = 2
	}
	p.take("single")
	trial := *p
	if s, ok := trial.dayOfMonth(); ok && among(trial.word(-1), "month חודש") {
		*p = trial
		s.every = interval{count, months}
		return s, true
	}
	trial = *p
	if s, ok := trial.namedDate(); ok {
		*p = trial
		s.every = interval{count, years}
		return s, true
	}
	trial = *p
	trial.take("יום")
	if s, ok := trial.weekdayList(count); ok && !trial.is(unitWords) {
		*p = trial
		return s, true
	}
	if n, ok := p.pick(dayPartWords); ok {
		// "כל ערב שבת" is not every evening.
		namesDay := p.is("שבת שישי חג")
		return spec{every: interval{count, days}, part: dayPart(n + 1), unclear: namesDay}, true
	}
	if u, ok := p.pick("minute hour day week month year"); ok {
		return spec{every: interval{count, unit(u)}}, true
	}
	s, ok := p.interval()
	return s, ok && count == 1
}

// interval reads the length of time in "every 2 hours" or "once every three weeks".
func (p *parser) interval() (spec, bool) {
	s, ok := p.span()
	every := s.after.asInterval()
	// "כל יום חול" and "כל יום עבודה" are not every day.
	isKindOfDay := p.is("חול עבודה לימודים")
	return spec{every: every, unclear: s.unclear || every.count == 0 || isKindOfDay}, ok
}

// asInterval returns the span as a whole number of one unit. It is zero for a mixture, such as a month and a day.
func (s span) asInterval() interval {
	switch s {
	case span{elapsed: s.elapsed.Truncate(time.Minute)}:
		return interval{int(s.elapsed / time.Minute), minutes}
	case span{days: s.days / 7 * 7}:
		return interval{s.days / 7, weeks}
	case span{days: s.days}:
		return interval{s.days, days}
	case span{months: s.months / 12 * 12}:
		return interval{s.months / 12, years}
	case span{months: s.months}:
		return interval{s.months, months}
	}
	return interval{}
}

// weekdayList reads "Monday, Wednesday and Friday" or "Monday to Friday", to recur every count weeks.
func (p *parser) weekdayList(count int) (spec, bool) {
	s := spec{every: interval{count, weeks}}
	if p.take("weekday weekdays") {
		s.weekdays = [7]bool{false, true, true, true, true, true, false}
		return s, true
	}
	last := -1
	for {
		trial := *p
		through := false
		if last >= 0 {
			through = trial.token(0).afterHyphen || trial.take("to through thru till until - עד")
			trial.take(", /")
			trial.take("and & ו")
			trial.take("every כל")
			trial.take("יום")
		}
		d, ok := trial.pick(weekdayPlurals)
		if !ok {
			d, ok = trial.weekdayName(p.hebrew)
		}
		if !ok {
			return s, last >= 0
		}
		for ; through && last != d; last = (last + 1) % 7 {
			s.weekdays[last] = true
		}
		*p = trial
		s.weekdays[d] = true
		last = d
	}
}
