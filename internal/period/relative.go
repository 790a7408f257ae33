package period

import "time"

// reader tries to read a period at one place in a text.
type reader struct {
	cursor
	now      time.Time
	isHebrew bool
	// hasPreposition and hasArticle say that a word such as "in", or "the", came before the period.
	hasPreposition, hasArticle bool
}

// period tries each form of period at the cursor. A period that has not begun yet doesn't count.
func (r *reader) period() (Span, bool) {
	since := r.take(wordSince)
	r.hasPreposition = since || r.take(wordIn)
	r.hasArticle = r.take(wordThe)
	start := r.at
	forms := []func() (Span, bool){r.namedDay, r.weekday, r.numericDate, r.monthDate, r.year, r.countedUnits}
	for _, read := range forms {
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

// namedDay reads "today", "yesterday", "the day before yesterday" or "last night".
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

// weekday reads "on Monday", "last Friday" or "ביום שני". On a Monday, "Monday" is today, and "last Monday" is a week
// ago.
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
	saysThis := r.take(wordThis)
	saysLast := r.take(wordLast)
	saysPast := r.take(wordPast)
	saysAgo := r.isHebrew && r.take(wordBefore)
	count, u, found := r.amount()
	if !found {
		return Span{}, false
	}
	if saysAgo || count > 0 && r.take(wordAgo) {
		return r.ago(u, max(count, 1)), true
	}

	// Hebrew puts "last" and "this" after the unit. Its article alone, as in "השבוע", also means "this".
	articleMeansThis := r.isHebrew && r.hasArticle && count == 0 && u >= day
	switch {
	case r.take(wordLastAfter):
		saysLast = true
		r.hasArticle = false
	case r.take(wordPastAfter):
		saysPast = true
	case r.take(wordThisAfter), articleMeansThis:
		saysThis = true
	}

	current := r.ago(u, 0)
	if u == weekend {
		// During a weekend, "last weekend" is the one before it.
		if (saysLast || saysPast) && r.now.Before(current.Until) {
			return r.ago(u, 1), true
		}
		return current, saysLast || saysPast || saysThis || r.hasPreposition
	}
	// "The last week" is the seven days up to now, but "last week" is the calendar's previous one.
	endsNow := saysPast || saysLast && (count > 0 || r.hasArticle || u < day)
	switch {
	case endsNow:
		return r.lastUnits(u, max(count, 1)), true
	case saysLast:
		return r.ago(u, 1), true
	default:
		return current, saysThis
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
	count = r.count()
	if count > 0 && r.peek().isHebrew {
		r.take(wordThe)
	}
	index, found := r.pick(units)
	return count, unit(index), found
}

// count reads "3", "three", "a", "a couple of" or "a few". It returns zero if there is none of them.
func (r *reader) count() int {
	saysOne := r.take(wordOne)
	if n, found := r.number(1, 9999); found {
		return n
	}
	if n, found := r.pick(counts); found {
		return n
	}
	switch {
	case r.take(wordCouple, wordIn), r.take(wordCouple):
		return 2
	case r.take(wordFew):
		return 3
	case saysOne:
		return 1
	}
	return 0
}
