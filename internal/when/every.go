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

func (p *parser) afterEvery() (spec, bool) {
	count := 1
	if p.take("other") {
		count = 2
	}
	p.take("single")
	q := *p
	if s, ok := q.dayOfMonth(); ok && among(q.word(-1), "month חודש") {
		*p, s.every = q, interval{count, months}
		return s, true
	}
	q = *p
	if s, ok := q.namedDate(); ok {
		*p, s.every = q, interval{count, years}
		return s, true
	}
	q = *p
	q.take("יום")
	if s, ok := q.weekdayList(count); ok && !q.is(unitWords) {
		*p = q
		return s, true
	}
	if n, ok := p.pick(dayPartWords); ok {
		return spec{every: interval{count, days}, part: dayPart(n + 1), unclear: p.is("שבת שישי חג")}, true
	}
	if u, ok := p.pick("minute hour day week month year"); ok {
		return spec{every: interval{count, unit(u)}}, true
	}
	s, ok := p.interval()
	return s, ok && count == 1
}

func (p *parser) interval() (spec, bool) {
	s, ok := p.span()
	length, every := s.after, interval{}
	switch {
	case length == span{elapsed: length.elapsed.Truncate(time.Minute)}:
		every = interval{int(length.elapsed / time.Minute), minutes}
	case length == span{days: length.days / 7 * 7}:
		every = interval{length.days / 7, weeks}
	case length == span{days: length.days}:
		every = interval{length.days, days}
	case length == span{months: length.months / 12 * 12}:
		every = interval{length.months / 12, years}
	case length == span{months: length.months}:
		every = interval{length.months, months}
	}
	// "כל יום חול" and "כל יום עבודה" are not every day.
	return spec{every: every, unclear: s.unclear || every.count == 0 || p.is("חול עבודה לימודים")}, ok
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
		q, through := *p, false
		if last >= 0 {
			through = q.token(0).afterHyphen || q.take("to through thru till until - עד")
			q.take(", /")
			q.take("and & ו")
			q.take("every כל")
			q.take("יום")
		}
		d, ok := q.pick(weekdayPlurals)
		if !ok {
			d, ok = q.weekdayName(p.hebrew)
		}
		if !ok {
			return s, last >= 0
		}
		for ; through && last != d; last = (last + 1) % 7 {
			s.weekdays[last] = true
		}
		*p, s.weekdays[d], last = q, true, d
	}
}
