package when

// spec is what has been said about a time. A zero field was not mentioned.
type spec struct {
	after    span // "in two hours"
	near     nearDay
	weekdays [7]bool
	which    choice // "this" or "next" before a weekday
	week     choice // "this week" or "next week"
	year     int
	month    int
	monthDay int
	clock    clock
	part     dayPart
	every    interval
	unclear  bool
}

type nearDay int

const (
	today nearDay = iota + 1
	tomorrow
	dayAfterTomorrow
)

type choice int

const (
	this choice = iota + 1
	next
)

// add takes in what other says. Two answers to one question make the whole unclear.
func (s *spec) add(other spec) {
	agreed := mergeField(&s.near, other.near) &&
		mergeField(&s.weekdays, other.weekdays) &&
		mergeField(&s.which, other.which) &&
		mergeField(&s.week, other.week) &&
		mergeField(&s.year, other.year) &&
		mergeField(&s.month, other.month) &&
		mergeField(&s.monthDay, other.monthDay) &&
		mergeField(&s.clock, other.clock) &&
		mergeField(&s.part, other.part) &&
		mergeField(&s.after, other.after) &&
		mergeField(&s.every, other.every)
	if other.unclear || !agreed {
		s.unclear = true
	}
}

// mergeField sets a field that is still unset. It reports false if the field already holds a different value.
func mergeField[T comparable](field *T, value T) bool {
	var unset T
	if *field == unset {
		*field = value
	}
	return value == unset || *field == value
}

func (s *spec) isEmpty() bool { return *s == spec{} }

func (s *spec) hasClock() bool { return s.clock.form != 0 }

func (s *spec) repeats() bool { return s.every.count != 0 }

func (s *spec) hasWeekday() bool { return s.weekdays != [7]bool{} }

// hasDay reports whether anything said settles the day. A distance or a repeat does so too.
func (s *spec) hasDay() bool {
	return s.near != 0 || s.hasWeekday() || s.monthDay != 0 || s.after != span{} || s.repeats()
}

// hasHour reports whether anything said settles the time of day, as "at 8", "tonight" and "in two hours" do.
func (s *spec) hasHour() bool {
	return s.hasClock() || s.part != 0 || s.after.elapsed != 0 || s.every.elapsed() != 0
}

// expression is an unbroken run of words about a time. "Tomorrow evening at 8" is one expression of three pieces.
type expression struct {
	spec
	extent
	pieces     int
	bareNumber bool // it opens with a number that nothing marks as an hour
}

// expression reads as many pieces of a time as follow one another.
func (p *parser) expression() (expression, bool) {
	expr := expression{extent: extent{from: p.pos}}
	for {
		trial := *p
		trial.soFar = expr.spec
		if expr.pieces > 0 {
			trial.take(",")
		}
		piece, ok := trial.piece()
		if !ok {
			expr.to = p.pos
			return expr, expr.pieces > 0
		}
		if expr.pieces == 0 {
			expr.bareNumber = piece.clock.unmarked
		}
		piece.clock.unmarked = false
		expr.add(piece)
		expr.pieces++
		p.pos = trial.pos
		if !p.take("sharp ish בדיוק בערך") {
			p.take("or", "so")
		}
	}
}

// piece reads one statement about a time. The rules that need more words come first.
func (p *parser) piece() (spec, bool) {
	for _, rule := range [...]func(*parser) (spec, bool){
		(*parser).repeat, (*parser).namedDate, (*parser).nearDay, (*parser).relative, (*parser).numericDate,
		(*parser).weekday, (*parser).week, (*parser).dayOfMonth, (*parser).clockTime, (*parser).dayPart,
	} {
		trial := *p
		if s, ok := rule(&trial); ok {
			*p = trial
			return s, true
		}
	}
	return spec{}, false
}

// expectsTime reports whether a time is expected here, because of the request or of the words just read.
func (p *parser) expectsTime() bool { return p.besideRequest || !p.soFar.isEmpty() }
