// Package calendar turns dates and clock readings into moments, also where a clock change skips or repeats them.
//
// A date is a time at midnight UTC. There all days are equally long, so AddDate is safe on it.
package calendar

import "time"

// Date returns the date of t in its own zone.
func Date(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC)
}

// Reading returns what the clocks of t's zone show at t, as a time in UTC.
func Reading(t time.Time) time.Time { return t.UTC().Add(offset(t, t.Location())) }

// Moment returns when zone's clocks show a reading, which is given in UTC. For a date, that is the day's first
// moment. As in iCalendar, a reading that a clock change skips moves on by the length of the gap, and one that is
// shown twice is the first. time.Date promises neither, and differs between zones east and west of Greenwich.
func Moment(reading time.Time, zone *time.Location) time.Time {
	const day = 24 * time.Hour
	before, after := offset(reading.Add(-day), zone), offset(reading.Add(day), zone)
	if offset(reading.Add(-before), zone) != before && offset(reading.Add(-after), zone) == after {
		return reading.Add(-after).In(zone)
	}
	return reading.Add(-before).In(zone)
}

// DayStart returns the first moment of the day that lies some days after t's, in t's zone.
func DayStart(t time.Time, days int) time.Time {
	return Moment(Date(t).AddDate(0, 0, days), t.Location())
}

func offset(t time.Time, zone *time.Location) time.Duration {
	_, seconds := t.In(zone).Zone()
	return time.Duration(seconds) * time.Second
}
