package when

import (
	"strconv"
	"strings"

	"beckon/internal/lazyregexp"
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

var clockDigits = lazyregexp.New(`^(\d\d?)[:.]([0-5]\d)(?::00)?$`)

// clockTime reads "at 8", "a quarter to noon", "19:30" or "בשמונה וחצי".
func (p *parser) clockTime() (spec, bool) {
	marked, saysHour := p.clockPreposition()
	first := p.token(0)
	shift, shifted := p.minutesToOrPast()
	c, ok := p.hourAndMinute()
	if !ok {
		return spec{}, false
	}
	c.minute += shift
	hasColon := strings.Contains(first.text, ":")
	certain := p.take("o'clock oclock") || p.take("o", "clock") || among(p.word(-1), "noon midday midnight חצות")
	// "ב-10 ל-3" is also how people say the tenth of March.
	unclear := shifted && p.hebrew && first.isNumeric()
	if p.is("am pm") || p.is("a p") && p.token(0).glued {
		certain = true
		isPM := p.word(0)[0] == 'p'
		if !c.setHalf(isPM) {
			unclear = true
		}
		p.pos++
	}
	c.unmarked = !marked && !certain && !shifted && (!hasColon || c.form == eitherHalf)

	// Hebrew says "at 10" and "on the 10th" in the same words.
	mayBeDayNumber := p.hebrew && !hasColon && !saysHour && !certain
	c.mayBeDate = mayBeDayNumber && c.hour > 12 && c.minute == 0
	// "כל חודש ב-10" more likely names the day.
	if mayBeDayNumber && p.awaitsMonthDay() {
		unclear = true
	}

	s := spec{clock: c, unclear: unclear}
	switch {
	case certain || hasColon:
		return s, true
	case marked:
		return s, p.atLooseBreak()
	}
	return s, p.atBreak() && !p.soFar.hasClock()
}

// clockPreposition reads what may stand before an hour: "at", "at about", "בשעה". marked means that there was such a
// word, and saysHour that it was one which can't stand before a date.
func (p *parser) clockPreposition() (marked, saysHour bool) {
	saysHour = p.take("ב", "שעה") || p.take("שעה") || p.take("ב", "סביבות")
	marked = p.take("at @ around ב") || saysHour
	if p.take(roughlyWords) && p.token(0).isNumeric() {
		marked = true
	}
	if p.take("ה", "שעה") {
		saysHour = true
	}
	return marked, saysHour
}

// minutesToOrPast reads the opening of "twenty past three" or "רבע לשמונה". The minutes are negative for "to".
func (p *parser) minutesToOrPast() (int, bool) {
	trial := *p
	n, ok := trial.minutesBesideHour()
	if !ok {
		return 0, false
	}
	// In British English, "at half eight" is half past eight.
	omitsPast := p.is("half") && p.word(-1) == "at"
	switch {
	case trial.take("past after אחרי"), omitsPast:
	case trial.take("to before till ל לפני"):
		n = -n
	default:
		return 0, false
	}
	hour := trial
	if _, ok := hour.hourAndMinute(); !ok {
		return 0, false
	}
	*p = trial
	return n, true
}

// minutesBesideHour reads the "quarter", "ten" or "7 minutes" that comes before "to" or "past".
func (p *parser) minutesBesideHour() (int, bool) {
	if share, ok := p.fraction(); ok {
		return int(share * 60), true
	}
	n, ok := p.number()
	if !ok || n >= 60 {
		return 0, false
	}
	// People leave out the word "minutes" only after 5, 10, 15, 20 and 25.
	isRound := n%5 == 0 && n <= 25
	return n, p.take("minutes minute mins min דקות") || isRound
}

// hourAndMinute reads "noon", "19:30", "seven thirty", or the "730" of "730pm".
func (p *parser) hourAndMinute() (clock, bool) {
	switch {
	case p.take("noon midday") || p.take("12 twelve", "noon"):
		return clock{form: exact, hour: 12}, true
	case p.take("midnight חצות") || p.take("12 twelve", "midnight"):
		return clock{form: exact, hour: 24, minute: p.spokenMinutes()}, true
	case p.is("שני שתי אחד שניים"):
		// These forms of one and two count things, and never name an hour.
		return clock{}, false
	}
	c := clock{form: eitherHalf}
	word := p.word(0)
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
			c.hour = n
			c.minute = p.spokenMinutes()
		}
	}
	if c.hour > 12 || word[0] == '0' {
		c.form = exact
	}
	return c, c.hour < 24 || c.hour == 24 && c.minute == 0
}

// spokenMinutes reads what follows the hour in "seven thirty", "nine oh five" or "שמונה ורבע". It returns zero,
// and reads nothing, if what follows is not the minutes.
func (p *parser) spokenMinutes() int {
	if p.take("פחות", "רבע") {
		return -15
	}
	trial := *p
	joined := trial.take("ו oh")
	if share, ok := trial.fraction(); ok && joined {
		*p = trial
		return int(share * 60)
	}
	inDigits := trial.token(0).isNumeric()
	n, ok := trial.number()
	isDate := trial.is(monthWords) || trial.is("st nd rd th")
	if !ok || n >= 60 || isDate {
		return 0
	}
	if joined && trial.take("דקות") {
		*p = trial
		return n
	}

	// "ב-6 ו-7" and "בשש ושבע" list two hours.
	isHebrewHour := p.hebrew && n <= 12 && !among(trial.word(-1), "חמישה עשרה")
	isSecondHour := joined && (inDigits || isHebrewHour)
	// Nobody says "seven five" for 7:05.
	lacksOh := !joined && n < 10 && trial.word(-1) != "00"
	countsNoun := !trial.atBreak() && !trial.is("am pm")
	if isSecondHour || lacksOh || countsNoun {
		return 0
	}
	*p = trial
	return n
}

// setHalf applies "am" or "pm", and reports whether the hour allows it.
func (c *clock) setHalf(pm bool) bool {
	c.form = exact
	if c.hour > 12 {
		return pm && c.hour < 24
	}
	possible := c.hour > 0 || !pm
	c.hour %= 12
	if pm {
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
		// "Before dawn" names no hour of its own.
		return spec{part: morning}, p.soFar.hasClock()
	case p.take("אחר אחרי", "ה", "צהריים צהרים") || p.take("אחר אחרי", "צהריים צהרים") || p.take("אחהצ אחרהצ"):
		return spec{part: afternoon}, true
	case p.take("this ה"):
		s.near = today
	case p.take("in", "the") || p.take("at ב"):
	case !p.soFar.isEmpty():
		// After another piece of a time, the part of the day needs no preposition.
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
