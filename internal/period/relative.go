package period

import "time"

// reader tries to read a period at one place in a text.
type reader struct {
	cursor
	now      time.Time
	isHebrew bool
	// hasPreposition and definite say that a preposition or "the" came first.
	hasPreposition, hasArticle bool
}

func (r *reader) period() (Span, bool) {
	since := r.take(wordSince)
	r.hasPreposition = since || r.take(wordIn)
	r.hasArticle = r.take(wordThe)
	start := r.at
	for _, read := range []func() (Span, bool){r.namedDay, r.weekday, r.numericDate, r.monthDate, r.year, r.countedUnits} {
		r.at = start
		if span, found := read(); found {
			if since {
				span.Until = r.now
			}
			return span, !span.From.After(r.now)
		}
	}
	return Span{}, false
}

func (r *reader) namedDay() (Span, bool) {
	switch {
	case r.take(wordToday), r.take(wordThis, wordDayPart):
		return r.ago(day, 0), true
	case r.take(wordDayBefore), r.take("day", wordBefore, wordYesterday):
		return r.ago(day, 2), true
	case r.take(wordYesterday):
		return r.ago(day, 1), true
	case r.take(wordLastNight), r.take(wordLast, wordNight):
		return r.between(hour.add(r.today(), -6), hour.add(r.today(), 6)), true
	}
	return Span{}, false
}

func (r *reader) weekday() (Span, bool) {
	last := r.take(wordLast)
	names := weekdays
	switch {
	case r.take(wordDay):
		names = hebrewDayNumbers
	case r.peek().is(wordAmbiguous) && !r.hasPreposition:
		return Span{}, false
	}
	weekday, found := r.pick(names)
	from := r.today()
	if last || r.take(wordLastAfter) || r.take(wordPastAfter) {
		from = day.add(from, -1)
	}
	return r.unitAround(day, latestWeekday(time.Weekday(weekday), from)), found
}

// countedUnits reads the periods that are made of a unit: "this week", "the last 3 days", "לפני חודשיים".
func (r *reader) countedUnits() (Span, bool) {
	this, last, past, ago := r.take(wordThis), r.take(wordLast), r.take(wordPast), r.isHebrew && r.take(wordBefore)
	count, u, found := r.amount()
	if !found {
		return Span{}, false
	}
	switch {
	case ago, count > 0 && r.take(wordAgo):
		return r.ago(u, max(count, 1)), true
	case r.take(wordLastAfter):
		last, r.hasArticle = true, false
	case r.take(wordPastAfter):
		past = true
	case r.take(wordThisAfter), r.isHebrew && r.hasArticle && count == 0 && u >= day:
		this = true
	}
	switch current := r.ago(u, 0); {
	case u == weekend && (last || past) && r.now.Before(current.Until):
		return r.ago(u, 1), true
	case u == weekend:
		return current, last || past || this || r.hasPreposition
	case past, last && (count > 0 || r.hasArticle || u < day):
		return r.lastUnits(u, max(count, 1)), true
	case last:
		return r.ago(u, 1), true
	default:
		return current, this
	}
}

// amount reads a unit and how many of it there are, which is zero if that isn't said.
func (r *reader) amount() (count int, u unit, found bool) {
	if index, found := r.pick(twoUnits); found {
		return 2, unit(index), true
	}
	if r.take(wordEnd, wordThe, "שבוע") || r.take(wordEnd, "שבוע") {
		return 0, weekend, true
	}
	if r.take(wordOne) {
		count = 1
	}
	if n, found := r.number(1, 9999); found {
		count = n
	} else if n, found := r.pick(counts); found {
		count = n
	} else if r.take(wordCouple, wordIn) || r.take(wordCouple) {
		count = 2
	} else if r.take(wordFew) {
		count = 3
	}
	if count > 0 && r.peek().isHebrew {
		r.take(wordThe)
	}
	index, found := r.pick(units)
	return count, unit(index), found
}
