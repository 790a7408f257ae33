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
		if date, err := time.Parse(layout, written); err == nil {
			r.at++
			return r.unitAround(day, date), true
		}
	}
	return Span{}, false
}

// monthDate reads a month's name, with any day and year around it.
func (r *reader) monthDate() (Span, bool) {
	this, last := r.take(wordThis), r.take(wordLast)
	r.take(wordMonth)
	d, hasDay := r.number(1, 31)
	if hasDay {
		r.take(wordIn)
	}
	unsure := r.peek().is(wordAmbiguous)
	m, found := r.pick(months)
	if !found {
		return Span{}, false
	}
	if !hasDay {
		d, hasDay = r.number(1, 31)
	}
	last = last || r.take(wordLastAfter) || r.take(wordPastAfter)
	y, hasYear := r.yearOfDate()
	if unsure && !r.hasPreposition && !last && !hasDay && !hasYear {
		return Span{}, false
	}
	u := month
	if hasDay {
		u = day
	}
	in := func(y int) Span {
		return r.unitAround(u, time.Date(y, time.Month(m), max(d, 1), 0, 0, 0, 0, time.UTC))
	}
	span := in(y)
	if !hasYear && !this && (span.From.After(r.now) || last && span.Until.After(r.now)) {
		span = in(y - 1)
	}
	return span, span.From.Month() == time.Month(m)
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
	named := r.take(wordYear)
	y, found := r.number(firstYear, lastYear)
	return r.unitAround(year, time.Date(y, time.June, 1, 0, 0, 0, 0, time.UTC)), found && (r.hasPreposition || named)
}
