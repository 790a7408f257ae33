package period

import (
	"strings"
	"time"
)

const (
	firstYear = 1990
	lastYear  = 2199
)

// numericDate reads 2023-05-03 or 3/5/2023. The day comes first unless it can't.
func (r *reader) numericDate() (Span, bool) {
	written := strings.ReplaceAll(r.peek().text, ".", "/")
	for _, layout := range []string{"2006-01-02", "2/1/2006", "1/2/2006", "2/1/06", "1/2/06"} {
		date, err := time.Parse(layout, written)
		if err != nil {
			continue
		}
		r.at++
		return r.unitAround(day, date), true
	}
	return Span{}, false
}

// monthDate reads a month's name, with any day and year around it: "last March", "3rd of May 2023".
func (r *reader) monthDate() (Span, bool) {
	saysThis := r.take(wordThis)
	saysLast := r.take(wordLast)
	r.take(wordMonth)
	dayNumber, hasDay := r.number(1, 31)
	if hasDay {
		r.take(wordIn)
	}
	isAmbiguous := r.peek().is(wordAmbiguous)
	monthNumber, found := r.pick(months)
	if !found {
		return Span{}, false
	}
	if !hasDay {
		dayNumber, hasDay = r.number(1, 31)
	}
	saysLast = saysLast || r.take(wordLastAfter) || r.take(wordPastAfter)
	yearNumber, hasYear := r.yearOfDate()
	isMarkedAsDate := r.hasPreposition || saysLast || hasDay || hasYear
	if isAmbiguous && !isMarkedAsDate {
		return Span{}, false
	}

	length := month
	if hasDay {
		length = day
	}
	spanIn := func(y int) Span {
		return r.unitAround(length, time.Date(y, time.Month(monthNumber), max(dayNumber, 1), 0, 0, 0, 0, time.UTC))
	}
	span := spanIn(yearNumber)
	// In March, "March" is this month, but "last March" is a year ago.
	isTooLate := span.From.After(r.now) || saysLast && span.Until.After(r.now)
	if isTooLate && !hasYear && !saysThis {
		span = spanIn(yearNumber - 1)
	}
	// A day that the month lacks, such as 31 April, has run into the next month.
	return span, span.From.Month() == time.Month(monthNumber)
}

// yearOfDate reads the year after a date, and gives the present one if there is none.
func (r *reader) yearOfDate() (int, bool) {
	start := r.at
	r.take(wordIn)
	if y, found := r.number(firstYear, lastYear); found {
		return y, true
	}
	if r.take(wordLast, "year") || r.take("שנה", wordLastAfter) {
		return r.now.Year() - 1, true
	}
	r.at = start
	return r.now.Year(), false
}

// year reads "in 2023". Without the preposition it could be any number.
func (r *reader) year() (Span, bool) {
	saysYear := r.take(wordYear)
	number, found := r.number(firstYear, lastYear)
	isMarkedAsYear := r.hasPreposition || saysYear
	if !found || !isMarkedAsYear {
		return Span{}, false
	}
	return r.unitAround(year, time.Date(number, time.June, 1, 0, 0, 0, 0, time.UTC)), true
}
