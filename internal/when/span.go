package when

import (
	"math"
	"strconv"
	"time"
)

// unit is a measure of time. The values are the positions in unitWords.
type unit int

const (
	minutes unit = iota
	hours
	days
	weeks
	months
	years
	seconds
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
	// "Remind me 10 minutes to stir" has left out the "in".
	return s, p.besideRequest && p.soFar.isEmpty() && s.after.elapsed > 0 && p.atBreak()
}

// span reads a length of time, which may have several parts: "2 hours and 10 minutes", "an hour and a half".
func (p *parser) span() (spec, bool) {
	var s spec
	count, u, ok := p.measure()
	if !ok {
		return s, false
	}
	for ok {
		s.extend(count, u)
		count, u, ok = p.furtherMeasure(u)
	}
	if s.after == (span{}) {
		s.unclear = true
	}
	return s, true
}

// furtherMeasure reads the next part of a length of time whose last part was in a given unit.
func (p *parser) furtherMeasure(last unit) (float64, unit, bool) {
	rest := *p
	joined := rest.take("and ו")

	// "and 10 minutes"
	trial := rest
	count, u, ok := trial.measure()
	if ok && u != last && (joined || !p.hebrew) {
		*p = trial
		return count, u, true
	}
	// "and a half"
	if share, ok := rest.fraction(); ok && joined {
		*p = rest
		return share, last, true
	}
	// The "20" of "an hour 20"
	n, ok := rest.number()
	if ok && last == hours && n < 60 && rest.atBreak() {
		*p = rest
		return float64(n), minutes, true
	}
	return 0, 0, false
}

// measure reads an amount and its unit: "3 days", "half an hour". Hebrew says one or two of a unit in a single word.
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

// amount reads how many of a unit there are: "half a", "a couple of", "an", "two and a half" or "1.5".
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
		trial := *p
		trial.take("and ו")
		if share, ok := trial.fraction(); ok {
			*p = trial
			return float64(n) + share, true
		}
		return float64(n), true
	}
	count, err := strconv.ParseFloat(p.word(0), 64)
	if err != nil {
		return 0, false
	}
	// ParseFloat also reads words such as "inf".
	if !p.token(0).isNumeric() || count >= maxNumber {
		return 0, false
	}
	p.pos++
	return count, true
}

// fraction reads a quarter, a half or three quarters.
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

// extend adds count units to the distance from now. Half a week or half a month names no one day, and so is unclear.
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
