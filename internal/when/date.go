package when

import (
	"strconv"
	"time"

	"beckon/internal/lazyregexp"
)

var (
	isoDate  = lazyregexp.New(`^(\d{4})[-/.](\d\d?)[-/.](\d\d?)$`)
	fullDate = lazyregexp.New(`^(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)$`)
	// dayAndMonth has an empty third group, so that its matches have the same parts as those of fullDate.
	dayAndMonth = lazyregexp.New(`^(\d\d?)[/.](\d\d?)()$`)
)

// nearDay reads today, tomorrow or the day after.
func (p *parser) nearDay() (spec, bool) {
	switch {
	case p.take("the", "day", "after", tomorrowWords), p.take("day", "after", tomorrowWords),
		p.take("מחרתיים מוחרתיים"):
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
		s.which = this
		marked = true
	case p.take("next"):
		s.which = next
		marked = true
	}
	// Hebrew has its own name for Saturday night.
	if p.take("מוצש") || p.take("מוצאי", "שבת") {
		s.weekdays[time.Saturday] = true
		s.part = night
		return s, true
	}
	saysDay := p.take("יום")
	name := p.word(0)
	weekday, ok := p.weekdayName(saysDay)
	if !ok {
		return s, false
	}
	s.weekdays[weekday] = true
	switch {
	case p.take("ה", "בא") || p.take("הבאה"):
		s.which = next
	case p.take("ה", "זה") || p.take("הזאת הזו"):
		s.which = this
	case p.take("ה", "קרוב") || p.take("הקרובה") || saysDay:
		// The name is surely a weekday's.
	case among(name, "שני ראשון"):
		// These also mean "two" and "first", and "ראשון לציון" is a city.
		endsMarkedDay := marked && p.atLooseBreak() && !isCounted(p.word(0))
		return s, !p.is("לציון") && (endsMarkedDay || p.atBreak())
	case !marked && isAlsoOrdinary(name):
		return s, p.atBreak()
	}
	return s, true
}

// isAlsoOrdinary reports whether a weekday's name has another everyday meaning.
func isAlsoOrdinary(name string) bool {
	return among(name, "sat sun wed ראשון שני שלישי רביעי חמישי שישי ששי שבת")
}

// weekdayName reads a weekday's name and returns its number, from Sunday. orLetter also allows the letter of "יום ג'".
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
	read := p.dayThenMonth
	if p.is(monthWords) {
		read = p.monthThenDay
	}
	s, ok := read(marked)
	if !ok {
		return spec{}, false
	}
	trial := *p
	trial.take(",")
	if year, ok := trial.number(); ok && year >= 1900 {
		*p = trial
		s.year = year
	}
	return s, true
}

// monthThenDay reads "March 3rd" or "Mar. the 3rd". marked says that a word such as "on" came first.
func (p *parser) monthThenDay(marked bool) (spec, bool) {
	hasOtherMeaning := p.is("may march mar מאי מרץ יוני")
	monthIndex, _ := p.pick(monthWords)
	p.take(".")
	p.take("the")
	monthDay, ok := p.dayNumber()
	if !ok || p.is("am pm") {
		return spec{}, false
	}
	if hasOtherMeaning && !marked && !p.atBreak() {
		return spec{}, false
	}
	return spec{month: monthIndex + 1, monthDay: monthDay}, true
}

// dayThenMonth reads "3 March" or "third of March". marked says that a word such as "on" came first.
func (p *parser) dayThenMonth(marked bool) (spec, bool) {
	monthDay, ok := p.dayNumber()
	if !ok {
		return spec{}, false
	}
	joined := p.take("of ב ל")
	monthIndex, ok := p.pick(monthWords)
	if !ok {
		return spec{}, false
	}
	// "3 may come" is no date.
	if p.word(-1) == "may" && !joined && !marked && !p.atBreak() {
		return spec{}, false
	}
	return spec{month: monthIndex + 1, monthDay: monthDay}, true
}

// dayNumber reads a day of the month: "3", "3rd" or "third".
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
	trial := *p
	_, isOrdinal := trial.ordinal()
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
		followsWeekday := definite && p.soFar.hasWeekday()
		cannotBeHour := (n > 12 || isOrdinal) && !among(p.word(-2), "שעה")
		followsMonthly := p.awaitsMonthDay() && cannotBeHour
		return s, (followsWeekday || followsMonthly) && p.atBreak()
	}
	standsAlone := marked && p.atLooseBreak() || p.expectsTime() && p.atBreak()
	return s, isOrdinal && standsAlone
}

// awaitsMonthDay reports whether the expression so far is like "every month", and has not said on which day.
func (p *parser) awaitsMonthDay() bool { return p.soFar.every.unit == months && p.soFar.monthDay == 0 }

// numericDate reads "2027-03-15", "15/3/27" or "ב-15.3".
func (p *parser) numericDate() (spec, bool) {
	marked := p.take("ב", "תאריך") || p.take("on ב")
	if p.take("ה") {
		marked = true
	}
	word := p.word(0)
	p.pos++
	if m := isoDate.FindStringSubmatch(word); m != nil {
		s := spec{year: digitsValue(m[1]), month: digitsValue(m[2]), monthDay: digitsValue(m[3])}
		s.unclear = s.year == 0 || s.month == 0 || s.monthDay == 0
		return s, true
	}
	m := fullDate.FindStringSubmatch(word)
	if m == nil {
		m = dayAndMonth.FindStringSubmatch(word)
		// Without a year, "1/2" may be an amount.
		standsAlone := marked && p.atLooseBreak() || p.expectsTime() && p.atBreak()
		if m == nil || !standsAlone {
			return spec{}, false
		}
	}
	s := spec{monthDay: digitsValue(m[1]), month: digitsValue(m[2]), year: digitsValue(m[3])}
	if len(m[3]) == 2 {
		s.year += 2000
	}
	// "8.10" is a time of day as well as a date.
	if clockDigits.MatchString(word) {
		dayIsKnown := p.soFar.near != 0 || p.soFar.monthDay != 0
		isMonth := s.month >= 1 && s.month <= 12
		if dayIsKnown || !isMonth || !p.hebrew && !marked {
			return s, false
		}
		// Few would ask for a reminder at "8.03", so that is a date.
		isLikelyHour := s.monthDay < 24 && word[len(word)-2] != '0'
		s.unclear = p.hebrew && isLikelyHour && !p.hourFollows()
	}
	// English speakers write the day and the month in either order, so only one order may be possible.
	if !p.hebrew && s.monthDay <= 12 {
		s.unclear = s.month <= 12 && s.month != s.monthDay
		s.month, s.monthDay = s.monthDay, s.month
	}
	return s, s.month >= 1 && s.month <= 12 && s.monthDay >= 1 && s.monthDay <= 31
}

// digitsValue returns the value of a few digits that a pattern matched, or zero for none.
func digitsValue(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// hourFollows reports whether a clock time comes next, which shows "8.10" before it to be a date.
func (p *parser) hourFollows() bool {
	_, ok := p.at(p.pos).clockTime()
	return ok
}
