package when

import (
	"regexp"
	"strconv"
)

var (
	isoDate     = regexp.MustCompile(`^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$`)
	fullDate    = regexp.MustCompile(`^(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)$`)
	dayAndMonth = regexp.MustCompile(`^(\d\d?)[/.](\d\d?)()$`)
)

// nearDay reads today, tomorrow or the day after.
func (p *parser) nearDay() (spec, bool) {
	switch {
	case p.take("the", "day", "after", tomorrowWords) || p.take("day", "after", tomorrowWords) || p.take("מחרתיים מוחרתיים"):
		return spec{near: dayAfterTomorrow}, true
	case p.take(tomorrowWords):
		return spec{near: tomorrow}, true
	case p.take("later", "today"):
		return spec{near: today}, true
	}
	return spec{near: today}, p.take("today") || p.take("ה", "יום")
}

// weekday reads "on Friday", "next tue" or "ביום שני הקרוב".
func (p *parser) weekday() (spec, bool) {
	var s spec
	marked := p.take("on ב")
	switch {
	case p.take("this the", "coming") || p.take("coming"):
		marked = true
	case p.take("this"):
		s.which, marked = this, true
	case p.take("next"):
		s.which, marked = next, true
	}
	if p.take("מוצש") || p.take("מוצאי", "שבת") {
		s.weekdays[6], s.part = true, night
		return s, true
	}
	named := p.take("יום")
	name := p.word(0)
	d, ok := p.weekdayName(named)
	if !ok {
		return s, false
	}
	s.weekdays[d] = true
	switch {
	case p.take("ה", "בא") || p.take("הבאה"):
		s.which = next
	case p.take("ה", "זה") || p.take("הזאת הזו"):
		s.which = this
	case p.take("ה", "קרוב") || p.take("הקרובה") || named:
	case among(name, "שני ראשון"):
		return s, !p.is("לציון") && (marked && p.atLooseBreak() && !isCounted(p.word(0)) || p.atBreak())
	case !marked && isAlsoOrdinary(name):
		return s, p.atBreak()
	}
	return s, true
}

// isAlsoOrdinary reports whether a weekday's name has another everyday meaning.
func isAlsoOrdinary(name string) bool {
	return among(name, "sat sun wed ראשון שני שלישי רביעי חמישי שישי ששי שבת")
}

func (p *parser) weekdayName(orLetter bool) (int, bool) {
	if d, ok := p.pick(weekdayWords); ok || !orLetter {
		return d, ok
	}
	return p.pick(weekdayLetters)
}

// week reads the "next week" of "Wednesday next week".
func (p *parser) week() (spec, bool) {
	p.take("of ב")
	switch {
	case p.take("next", "week") || p.take("שבוע", "ה", "בא"):
		return spec{week: next}, true
	case p.take("this", "week") || p.take("ה", "שבוע"):
		return spec{week: this}, true
	}
	return spec{}, false
}

// namedDate reads "March 3rd", "the third of March 2027" or "ב-3 במרץ".
func (p *parser) namedDate() (spec, bool) {
	marked := p.take("ב", "תאריך") || p.take("on ב")
	p.take("the ה")
	var s spec
	var ok bool
	if m, monthFirst := p.pick(monthWords); monthFirst {
		ordinary := among(p.word(-1), "may march mar מאי מרץ יוני")
		p.take(".")
		p.take("the")
		s.month = m + 1
		if s.monthDay, ok = p.dayNumber(); !ok || p.is("am pm") || ordinary && !marked && !p.atBreak() {
			return s, false
		}
	} else {
		if s.monthDay, ok = p.dayNumber(); !ok {
			return s, false
		}
		joined := p.take("of ב ל")
		if m, ok = p.pick(monthWords); !ok || p.word(-1) == "may" && !joined && !marked && !p.atBreak() {
			return s, false
		}
		s.month = m + 1
	}
	q := *p
	q.take(",")
	if year, ok := q.number(); ok && year >= 1900 {
		*p, s.year = q, year
	}
	return s, true
}

func (p *parser) dayNumber() (int, bool) {
	n, ok := p.ordinal()
	if !ok {
		n, ok = p.number()
	}
	return n, ok && n >= 1 && n <= 31
}

// dayOfMonth reads "on the 15th", "ב-10 לחודש", or the end of "Tuesday the 19th".
func (p *parser) dayOfMonth() (spec, bool) {
	marked := p.take("on ב")
	definite := p.take("the ה")
	q := *p
	_, isOrdinal := q.ordinal()
	n, ok := p.dayNumber()
	s := spec{monthDay: n}
	switch {
	case !ok:
		return s, false
	case p.take("of", "the", "month") || p.take("ל ב", "חודש"):
		return s, true
	case p.take("of", "every each", "month") || p.take("ל ב של", "כל", "חודש"):
		s.every = interval{1, months}
		return s, true
	case p.hebrew:
		return s, (definite && p.soFar.hasWeekday() || p.soFar.every.unit == months && p.soFar.monthDay == 0 &&
			(n > 12 || isOrdinal) && !among(p.word(-2), "שעה")) && p.atBreak()
	}
	return s, isOrdinal && (marked && p.atLooseBreak() || p.expectsTime() && p.atBreak())
}

// numericDate reads "2027-03-15", "15/3/27" or "ב-15.3".
func (p *parser) numericDate() (spec, bool) {
	marked := p.take("ב", "תאריך") || p.take("on ב")
	marked = p.take("ה") || marked
	word := p.word(0)
	p.pos++
	number := func(digits string) int {
		n, _ := strconv.Atoi(digits)
		return n
	}
	if m := isoDate.FindStringSubmatch(word); m != nil {
		s := spec{year: number(m[1]), month: number(m[2]), monthDay: number(m[3])}
		s.unclear = s.year == 0 || s.month == 0 || s.monthDay == 0
		return s, true
	}
	m := fullDate.FindStringSubmatch(word)
	if m == nil {
		m = dayAndMonth.FindStringSubmatch(word)
		if m == nil || (!marked || !p.atLooseBreak()) && (!p.expectsTime() || !p.atBreak()) {
			return spec{}, false
		}
	}
	s := spec{monthDay: number(m[1]), month: number(m[2]), year: number(m[3])}
	if len(m[3]) == 2 {
		s.year += 2000
	}
	if clockDigits.MatchString(word) {
		if p.soFar.near != 0 || p.soFar.monthDay != 0 || s.month == 0 || s.month > 12 || !p.hebrew && !marked {
			return s, false
		}
		s.unclear = p.hebrew && s.monthDay < 24 && word[len(word)-2] != '0' && !p.hourFollows()
	}
	if !p.hebrew && s.monthDay <= 12 {
		s.unclear = s.month <= 12 && s.month != s.monthDay
		s.month, s.monthDay = s.monthDay, s.month
	}
	return s, s.month >= 1 && s.month <= 12 && s.monthDay >= 1 && s.monthDay <= 31
}

// hourFollows reports whether a clock time comes next, which shows "8.10" before it to be a date.
func (p *parser) hourFollows() bool {
	_, ok := p.at(p.pos).clockTime()
	return ok
}
