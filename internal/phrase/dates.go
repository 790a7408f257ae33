package phrase

import "time"

// Dates are the words for a moment, and for how a reminder repeats.
type Dates struct {
	// Date writes a date in full, with its weekday.
	Date func(time.Time) string
	// At is a moment. The two %s are a Date and the time of day.
	At string

	// Every says how often, as in "every 2 weeks". It is a function since languages differ in their plurals.
	Every func(count int, unit Unit) string
	// Weekdays are the days from Sunday on, in the form that Weekly and OnWeekdays need.
	Weekdays [7]string
	// Comma stands between the weekdays of a list, and And before the last. Both include their spaces.
	Comma, And string
	// Weekly is a repeat of every week. %s lists its Weekdays.
	Weekly string
	// OnWeekdays is a repeat of several weeks. The two %s are Every, and the list of its Weekdays.
	OnWeekdays string
	// NthWeekday follows Every, as in "on the first Monday". nth is an index: 0 for the first, up to LastInMonth.
	NthWeekday func(nth int, day time.Weekday) string
	// OnLastDay is a repeat on the last day of the month. %s is Every.
	OnLastDay string
	// OnMonthDay is a repeat on another day of the month. %s is Every, and %d the day.
	OnMonthDay string
	// Until is a repeat with an end. The two %s are the repeat, and a Date or a moment.
	Until string
}

// LastInMonth follows the indexes of the first four such weekdays of a month.
const LastInMonth = 4

// Unit is what the interval of a repeat is counted in.
type Unit int

// The units, in the order in which each language lists its words for them.
const (
	Minutes Unit = iota
	Hours
	Days
	Weeks
	Months
	Years
)
