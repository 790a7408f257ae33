package when

import (
	"regexp"
	"strconv"
	"strings"
)

// clock is a time of day as it was said.
type clock struct {
	form      clockForm
	hour      int
	minute    int  // negative in "a quarter to"
	unmarked  bool // a number that no "at", "pm" or the like shows to be a time
	mayBeDate bool // "ב-15", which is an hour only beside a day
}

type clockForm int

const (
	eitherHalf clockForm = iota + 1 // 1 to 12, with no am or pm
	exact                           // 0 to 23, or 24 for the midnight that ends a day
)

type dayPart int

const (
	morning dayPart = iota + 1
	midday
	afternoon
	evening
	night
)

var clockDigits = regexp.MustCompile(`^(\d\d?)[:.]([0-5]\d)(?::00)?$`)

// clockTime reads "at 8", "a quarter to noon", "19:30" or "בשמונה וחצי".
func (p *parser) clockTime() (spec, bool) {
	named := p.take("ב", "שעה") || p.take("שעה") || p.take("ב", "סביבות")
	marked := p.take("at @ around ב") || named
	marked = p.take(roughlyWords) && p.token(0).isNumeric() || marked
	named = p.take("ה", "שעה") || named
	first := p.token(0)
	shift, shifted := p.minutesToOrPast()
	c, ok := p.hourAndMinute()
	if !ok {
		return spec{}, false
	}
	c.minute += shift
	plain := !strings.Contains(first.text, ":")
	certain := p.take("o'clock oclock") || p.take("o", "clock") || among(p.word(-1), "noon midday midnight חצות")
	// "ב-10 ל-3" is also how people say the tenth of March.
	s := spec{unclear: shifted && p.hebrew && first.isNumeric()}
	if p.is("am pm") || p.is("a p") && p.token(0).glued {
		certain = true
		s.unclear = !c.setHalf(p.word(0)[0] == 'p') || s.unclear
		p.pos++
	}
	c.unmarked = !marked && !certain && !shifted && (plain || c.form == eitherHalf)
	c.mayBeDate = p.hebrew && plain && !named && !certain && c.hour > 12 && c.minute == 0
	// "כל חודש ב-10" more likely names the day.
	monthly := p.soFar.every.unit == months && p.soFar.monthDay == 0
	s.unclear = s.unclear || p.hebrew && monthly && plain && !named && !certain
	s.clock = c
	switch {
	case certain || !plain:
		return s, true
	case marked:
		return s, p.atLooseBreak()
	}
	return s, p.atBreak() && p.soFar.clock.form == 0
}

// minutesToOrPast reads the opening of "twenty past three" or "רבע לשמונה".
func (p *parser) minutesToOrPast() (int, bool) {
	q := *p
	share, isShare := q.fraction()
	n := int(share * 60)
	if !isShare {
		var ok bool
		if n, ok = q.number(); !ok || n >= 60 || !q.take("minutes minute mins min דקות") && (n%5 != 0 || n > 25) {
			return 0, false
		}
	}
	switch {
	case q.take("past after אחרי"), p.is("half") && among(p.word(-1), "at"):
	case q.take("to before till ל לפני"):
		n = -n
	default:
		return 0, false
	}
	hour := q
	if _, ok := hour.hourAndMinute(); !ok {
		return 0, false
	}
	*p = q
	return n, true
}

func (p *parser) hourAndMinute() (clock, bool) {
	switch {
	case p.take("noon midday") || p.take("12 twelve", "noon"):
		return clock{form: exact, hour: 12}, true
	case p.take("midnight חצות") || p.take("12 twelve", "midnight"):
		return clock{form: exact, hour: 24, minute: p.spokenMinutes()}, true
	case p.is("שני שתי אחד שניים"):
		return clock{}, false
	}
	c, word := clock{form: eitherHalf}, p.word(0)
	if m := clockDigits.FindStringSubmatch(word); m != nil {
		c.hour, _ = strconv.Atoi(m[1])
		c.minute, _ = strconv.Atoi(m[2])
		p.pos++
	} else {
		n, ok := p.number()
		switch {
		case !ok:
			return c, false
		case n >= 100 && n%100 < 60 && p.is("am pm"):
			c.hour, c.minute = n/100, n%100
		case len(word) > 2 && word[0] == '0':
			return c, false
		default:
			c.hour, c.minute = n, p.spokenMinutes()
		}
	}
	if c.hour > 12 || word[0] == '0' {
		c.form = exact
	}
	return c, c.hour < 24 || c.hour == 24 && c.minute == 0
}

// spokenMinutes reads what follows the hour in "seven thirty", "nine oh five" or "שמונה ורבע".
func (p *parser) spokenMinutes() int {
	if p.take("פחות", "רבע") {
		return -15
	}
	q := *p
	joined := q.take("ו oh")
	if share, ok := q.fraction(); ok && joined {
		*p = q
		return int(share * 60)
	}
	digits := q.token(0).isNumeric()
	n, ok := q.number()
	if !ok || n >= 60 || q.is(monthWords) || q.is("st nd rd th") {
		return 0
	}
	switch {
	case joined && q.take("דקות"):
	case joined && digits, !joined && n < 10 && q.word(-1) != "00", !q.atBreak() && !q.is("am pm"):
		return 0
	case joined && p.hebrew && n <= 12 && !among(q.word(-1), "חמישה עשרה"):
		// "בשש ושבע" lists two hours.
		return 0
	}
	*p = q
	return n
}

// setHalf applies "am" or "pm", and reports whether the hour allows it.
func (c *clock) setHalf(pm bool) bool {
	c.form = exact
	if c.hour > 12 {
		return pm && c.hour < 24
	}
	possible := c.hour > 0 || !pm
	if c.hour %= 12; pm {
		c.hour += 12
	}
	return possible
}

// dayPart reads "in the morning", "tonight", "הערב", or the "evening" of "tomorrow evening".
func (p *parser) dayPart() (spec, bool) {
	var s spec
	switch {
	case p.take("tonight tonite"):
		return spec{near: today, part: night}, true
	case p.take("לפנות", "בוקר"):
		return spec{part: morning}, p.soFar.clock.form != 0
	case p.take("אחר אחרי", "ה", "צהריים צהרים") || p.take("אחר אחרי", "צהריים צהרים") || p.take("אחהצ אחרהצ"):
		return spec{part: afternoon}, true
	case p.take("this ה"):
		s.near = today
	case p.take("in", "the") || p.take("at ב"):
	case p.soFar != spec{}:
		n, ok := p.pick(dayPartWords)
		return spec{part: dayPart(n + 1)}, ok && (!p.hebrew || p.atBreak())
	default:
		return s, false
	}
	n, ok := p.pick(dayPartWords)
	s.part = dayPart(n + 1)
	// "ערב שבת" is Friday.
	s.unclear = s.part == evening && (p.is("שבת") || p.is(holidays))
	return s, ok && (p.hebrew || p.atLooseBreak() || s.near == today)
}
