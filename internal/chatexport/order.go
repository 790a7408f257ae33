package chatexport

import (
	"cmp"
	"fmt"
	"slices"
	"time"
)

const (
	// decisiveSteps is how many more steps back in time rule a reading out. One proves nothing:
	// phones do write the odd entry out of order.
	decisiveSteps = 2
	// futureSlack allows for a phone in another time zone than the one given.
	futureSlack = 26 * time.Hour
	longDate    = "2 January 2006"
)

// place is a head to point at in an error.
type place struct {
	line int
	head head
}

func (p place) String() string { return fmt.Sprintf("line %d: %q", p.line, visible(p.head.stamp)) }

// reading is what the file comes to under one date order.
type reading struct {
	order       DateOrder
	clock       clock
	first, last time.Time
	previousDay time.Time
	stepsBack   int
	// impossible is the first head that has no date in this order. Its line is zero if all have one.
	impossible, firstStepBack, latest place
}

func (r *reading) isImpossible() bool { return r.impossible.line != 0 }

// add dates one more record in this order, and notes if that is impossible or a step back in time.
func (r *reading) add(rec judgedRecord) {
	here := place{rec.line, rec.head}
	day, ok := rec.head.date.read(r.order)
	notice := rec.verdict != isMessage
	// Notices may be dated days late, or in 1970, so only their form counts.
	if !ok || !notice && day.Year() < firstYear {
		r.impossible = here
		return
	}
	if notice {
		return
	}
	if day.Before(r.previousDay) {
		r.stepsBack++
		if r.stepsBack == 1 {
			r.firstStepBack = here
		}
	}
	r.previousDay = day
	t := r.clock.next(day.Add(rec.head.sinceMidnight))
	if r.first.IsZero() || t.Before(r.first) {
		r.first = t
	}
	if t.After(r.last) {
		r.last = t
		r.latest = here
	}
}

// dateSurvey follows every date order through a file.
type dateSurvey struct {
	readings []*reading
	// disputed holds, for each pair of readings, the first message that they date differently.
	disputed [3][3]place
}

func newDateSurvey(zone *time.Location) *dateSurvey {
	s := &dateSurvey{}
	for _, order := range []DateOrder{DayFirst, MonthFirst, YearFirst} {
		s.readings = append(s.readings, &reading{order: order, clock: clock{zone: zone}})
	}
	return s
}

// add gives a record to each reading, and reports whether any order is still possible.
func (s *dateSurvey) add(rec judgedRecord) bool {
	possible := false
	for _, r := range s.readings {
		if !r.isImpossible() {
			r.add(rec)
			possible = possible || !r.isImpossible()
		}
	}
	for i, a := range s.readings {
		for j, b := range s.readings {
			if s.disputed[i][j].line == 0 && !a.previousDay.Equal(b.previousDay) {
				s.disputed[i][j] = place{rec.line, rec.head}
			}
		}
	}
	return possible
}

// decide picks the reading by the dates' values, then by time order, then by not lying in the future.
func (s *dateSurvey) decide(given DateOrder, now time.Time) (*reading, error) {
	left := without(s.readings, (*reading).isImpossible)
	if len(left) == 0 {
		furthest := slices.MaxFunc(s.readings, func(a, b *reading) int { return a.impossible.line - b.impossible.line })
		return nil, fmt.Errorf("%s is not a date of this chat in any order of day, month and year; correct the line, "+
			"or set the phone to the Gregorian calendar and export again", furthest.impossible)
	}
	fewest := slices.MinFunc(left, func(a, b *reading) int { return a.stepsBack - b.stepsBack }).stepsBack
	isDisordered := func(r *reading) bool { return r.stepsBack >= fewest+decisiveSteps }
	ordered := without(left, isDisordered)
	left = without(ordered, func(r *reading) bool { return r.last.After(now.Add(futureSlack)) })
	if len(left) == 0 {
		return nil, fmt.Errorf("%s lies in the future (%s); correct the line or this computer's clock",
			ordered[0].latest, ordered[0].last.Format(longDate))
	}
	if given == "" {
		return s.onlyReading(left)
	}
	// The order that the user gave must be one of those that are left.
	r := s.readings[slices.IndexFunc(s.readings, func(r *reading) bool { return r.order == given })]
	remedy := fmt.Sprintf("with --date-order %s; the file fits --date-order %s", given, left[0].order)
	switch {
	case slices.Contains(left, r):
		return r, nil
	case r.isImpossible():
		return nil, fmt.Errorf("%s is not a possible date %s", r.impossible, remedy)
	case isDisordered(r):
		return nil, fmt.Errorf("%s is the first of %d steps back in time %s", r.firstStepBack, r.stepsBack, remedy)
	}
	return nil, fmt.Errorf("%s lies in the future %s", r.latest, remedy)
}

// onlyReading returns the reading that is left, or one of several that agree on every message.
func (s *dateSurvey) onlyReading(left []*reading) (*reading, error) {
	// Locales that put a short year first write 24/03/15, 24-03-15 or 24. 3. 15, never 24.03.15.
	written := left[0].latest.head.layout
	if len(left) > 1 && written.dateSep == '.' && !written.spacedDate {
		left = without(left, func(r *reading) bool { return r.order == YearFirst })
	}
	var example place
	disputedWithFirst := s.disputed[slices.Index(s.readings, left[0])]
	for _, r := range left[1:] {
		example = cmp.Or(example, disputedWithFirst[slices.Index(s.readings, r)])
	}
	if example.line == 0 {
		return left[0], nil
	}
	ambiguous := AmbiguousDate{Line: example.line, Stamp: visible(example.head.stamp)}
	for _, r := range left {
		day, _ := example.head.date.read(r.order)
		ambiguous.Choices = append(ambiguous.Choices, DateChoice{Order: r.order, Day: day})
	}
	return nil, ambiguous
}

func without(readings []*reading, ruledOut func(*reading) bool) []*reading {
	return slices.DeleteFunc(slices.Clone(readings), ruledOut)
}
