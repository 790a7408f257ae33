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
	agreed := fill(&s.near, other.near) && fill(&s.weekdays, other.weekdays) && fill(&s.which, other.which) &&
		fill(&s.week, other.week) && fill(&s.year, other.year) && fill(&s.month, other.month) &&
		fill(&s.monthDay, other.monthDay) && fill(&s.clock, other.clock) && fill(&s.part, other.part) &&
		fill(&s.after, other.after) && fill(&s.every, other.every)
	s.unclear = s.unclear || other.unclear || !agreed
}

func fill[T comparable](field *T, value T) bool {
	var unset T
	if *field == unset {
		*field = value
	}
	return value == unset || *field == value
}

func (s *spec) hasWeekday() bool { return s.weekdays != [7]bool{} }

func (s *spec) hasDay() bool {
	return s.near != 0 || s.hasWeekday() || s.monthDay != 0 || s.after != span{} || s.every.count != 0
}

func (s *spec) hasHour() bool {
	return s.clock.form != 0 || s.part != 0 || s.after.elapsed != 0 || s.every.elapsed() != 0
}

// expression is an unbroken run of words about a time.
type expression struct {
	spec
	extent
	pieces     int
	bareNumber bool // it opens with a number that nothing marks as an hour
}

// expression reads as many pieces of a time as follow one another.
func (p *parser) expression() (expression, bool) {
	ph := expression{extent: extent{from: p.i}}
	for {
		q := *p
		q.sofar = ph.spec
		if ph.pieces > 0 {
			q.take(",")
		}
		piece, ok := q.piece()
		if !ok {
			ph.to = p.i
			return ph, ph.pieces > 0
		}
		if ph.pieces == 0 {
			ph.bareNumber = piece.clock.unmarked
		}
		piece.clock.unmarked = false
		ph.add(piece)
		ph.pieces++
		p.i = q.i
		_ = p.take("sharp ish בדיוק בערך") || p.take("or", "so")
	}
}

// piece reads one statement about a time. The rules that need more words come first.
func (p *parser) piece() (spec, bool) {
	for _, rule := range [...]func(*parser) (spec, bool){
		(*parser).repeat, (*parser).namedDate, (*parser).nearDay, (*parser).relative, (*parser).numericDate,
		(*parser).weekday, (*parser).week, (*parser).dayOfMonth, (*parser).clockTime, (*parser).dayPart,
	} {
		q := *p
		if s, ok := rule(&q); ok {
			*p = q
			return s, true
		}
	}
	return spec{}, false
}

// continues reports whether a time is expected here, because of the request or of the words just read.
func (p *parser) continues() bool { return p.lead || p.sofar != spec{} }
