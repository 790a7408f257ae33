package period

import "time"

// reader tries to read a period at one place in a text.
type reader struct {
	cursor
	now    time.Time
	hebrew bool
	// led and definite say that a preposition or "the" came first.
	led, definite bool
}

func (r *reader) period() (Span, bool) {
	since := r.take(wordSince)
	r.led = since || r.take(wordIn)
	r.definite = r.take(wordThe)
	start := r.at
	for _, read := range []func() (Span, bool){r.namedDay, r.weekday, r.numericDate, r.date, r.year, r.counted} {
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
		names = ordinals
	case r.peek().is(wordUnsure) && !r.led:
		return Span{}, false
	}
	weekday, found := r.pick(names)
	from := r.today()
	if last || r.take(wordLastAfter) || r.take(wordPastAfter) {
		from = day.add(from, -1)
	}
	return r.around(day, latest(time.Weekday(weekday), from)), found
}

// counted reads the periods that are made of a unit: "this week", "the last 3 days", "לפני חודשיים".
func (r *reader) counted() (Span, bool) {
	this, last, past, ago := r.take(wordThis), r.take(wordLast), r.take(wordPast), r.hebrew && r.take(wordBefore)
	count, u, found := r.amount()
	if !found {
		return Span{}, false
	}
	switch {
	case ago, count > 0 && r.take(wordAgo):
		return r.ago(u, max(count, 1)), true
	case r.take(wordLastAfter):
		last, r.definite = true, false
	case r.take(wordPastAfter):
		past = true
	case r.take(wordThisAfter), r.hebrew && r.definite && count == 0 && u >= day:
		this = true
	}
	switch current := r.ago(u, 0); {
	case u == weekend && (last || past) && r.now.Before(current.Until):
		return r.ago(u, 1), true
	case u == weekend:
		return current, last || past || this || r.led
	case past, last && (count > 0 || r.definite || u < day):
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
	if count > 0 && r.peek().hebrew {
		r.take(wordThe)
	}
	index, found := r.pick(units)
	return count, unit(index), found
}
