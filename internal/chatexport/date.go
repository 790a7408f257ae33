package chatexport

import "time"

// DateOrder is the order of day, month and year in a file's dates. Empty is not known.
type DateOrder string

// The date orders, as --date-order takes them.
const (
	DayFirst   DateOrder = "dmy"
	MonthFirst DateOrder = "mdy"
	YearFirst  DateOrder = "ymd"
)

const (
	// firstYear is when WhatsApp came out.
	firstYear = 2009
	// buddhistEra is how far the years of Thai phones are ahead.
	buddhistEra = 543
)

// date is three numbers whose meaning depends on the date order.
type date struct {
	numbers [3]int
	// longYear is the place, from one, of the number that has four digits, or zero.
	longYear int
}

// read returns the day's midnight, as a wall-clock time in UTC.
func (d date) read(order DateOrder) (time.Time, bool) {
	// A year of four digits shows by itself whether the year comes first.
	if d.longYear != 0 && (d.longYear == 1) != (order == YearFirst) {
		return time.Time{}, false
	}
	day, month, year := d.numbers[0], d.numbers[1], d.numbers[2]
	if d.longYear == 2 {
		month, year = year, month
	}
	switch order {
	case DayFirst:
	case MonthFirst:
		day, month = month, day
	case YearFirst:
		day, year = year, day
	}
	switch {
	case d.longYear == 0:
		year += 2000
	case year >= firstYear+buddhistEra:
		year -= buddhistEra
	}
	t := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	_, gotMonth, gotDay := t.Date()
	return t, int(gotMonth) == month && gotDay == day
}

// clock turns a file's wall-clock times into instants, one after the other.
type clock struct {
	zone     *time.Location
	previous time.Time
}

// next takes a wall-clock time in UTC. In the hour that a clock change repeats, it takes the first
// occurrence unless that would put it before the previous entry.
func (c *clock) next(wall time.Time) time.Time {
	offsetBefore := c.offset(wall.Add(-oneDay))
	offsetAfter := c.offset(wall.Add(oneDay))
	t := wall.Add(-offsetBefore)
	afterChange := wall.Add(-offsetAfter)
	fitsAfterChange := offsetBefore != offsetAfter && c.offset(afterChange) == offsetAfter
	if fitsAfterChange && (c.offset(t) != offsetBefore || t.Before(c.previous)) {
		t = afterChange
	}
	c.previous = t
	return t.In(c.zone)
}

func (c *clock) offset(t time.Time) time.Duration {
	_, seconds := t.In(c.zone).Zone()
	return time.Duration(seconds) * time.Second
}
