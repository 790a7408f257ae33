package when

import (
	"math"
	"strconv"
	"time"
)

// span is a distance from now. Months and days are the calendar's, whatever the clocks do.
type span struct {
	months, days int
	elapsed      time.Duration
}

// relative reads "in an hour and a half", "2 days from now" or "בעוד רבע שעה".
func (p *parser) relative() (spec, bool) {
	marked := p.take("in after") || p.take("ב", "עוד") || p.take("עוד")
	p.take(roughlyWords)
	p.take("another")
	s, ok := p.span()
	switch {
	case !ok:
		return s, false
	case p.take("from", "now today") || p.take("מעכשיו") || p.take("מ", "ה", "יום"):
		return s, true
	case marked:
		p.take("time")
		return s, p.hebrew || p.atLooseBreak()
	}
	return s, p.besideRequest && p.soFar == spec{} && s.after.elapsed > 0 && p.atBreak()
}

func (p *parser) span() (spec, bool) {
	var s spec
	count, last, ok := p.measure()
	if !ok {
		return s, false
	}
	s.extend(count, last)
	for {
		q := *p
		joined := q.take("and ו")
		rest := q
		if count, u, ok := q.measure(); ok && u != last && (joined || !p.hebrew) {
			s.extend(count, u)
			*p, last = q, u
		} else if share, ok := rest.fraction(); ok && joined {
			s.extend(share, last)
			*p = rest
		} else if n, ok := rest.number(); ok && last == hours && n < 60 && rest.atBreak() {
			s.extend(float64(n), minutes)
			*p, last = rest, minutes
		} else {
			s.unclear = s.unclear || s.after == span{}
			return s, true
		}
	}
}

// measure reads an amount and its unit.
func (p *parser) measure() (float64, unit, bool) {
	if u, ok := p.pick(dualUnits); ok {
		return 2, unit(u), true
	}
	if p.is("דקה שעה יום שבוע חודש שנה") {
		u, _ := p.pick(unitWords)
		p.take("אחד אחת ימים")
		return 1, unit(u), true
	}
	count, ok := p.amount()
	if !ok {
		return 0, 0, false
	}
	p.take("more")
	u, ok := p.pick(unitWords)
	return count, unit(u), ok
}

func (p *parser) amount() (float64, bool) {
	if share, ok := p.fraction(); ok {
		p.take("of")
		p.take("a an")
		return share, true
	}
	if p.take("a", "couple") || p.take("couple") {
		p.take("of")
		return 2, true
	}
	if p.take("a an") {
		return 1, true
	}
	if n, ok := p.number(); ok {
		q := *p
		q.take("and ו")
		if share, ok := q.fraction(); ok {
			*p = q
			return float64(n) + share, true
		}
		return float64(n), true
	}
	count, err := strconv.ParseFloat(p.word(0), 64)
	ok := err == nil && p.token(0).isNumeric() && count < 1e6
	p.pos++
	return count, ok
}

func (p *parser) fraction() (float64, bool) {
	switch {
	case p.take("three 3 שלושת שלושה שלוש", "quarters רבעי") || p.take("3/4"):
		return 0.75, true
	case p.take("a", "half") || p.take("half חצי 1/2 ½"):
		return 0.5, true
	case p.take("a", "quarter") || p.take("quarter רבע 1/4"):
		return 0.25, true
	}
	return 0, false
}

// extend moves the time further off. Half a week or half a month names no one day.
func (s *spec) extend(count float64, u unit) {
	whole := func(n float64) int {
		s.unclear = s.unclear || n != math.Trunc(n)
		return int(n)
	}
	switch u {
	case seconds:
		s.after.elapsed += time.Duration(math.Round(count)) * time.Second
	case minutes:
		s.after.elapsed += time.Duration(math.Round(count*60)) * time.Second
	case hours:
		s.after.elapsed += time.Duration(math.Round(count*3600)) * time.Second
	case days:
		s.after.days += int(count)
		s.extend(24*(count-math.Trunc(count)), hours)
	case weeks:
		s.after.days += 7 * whole(count)
	case months:
		s.after.months += whole(count)
	case years:
		s.after.months += whole(12 * count)
	}
	// Checked at each step, before the sum can overflow.
	s.unclear = s.unclear || s.after.elapsed > MaxYearsAhead*366*day
}
