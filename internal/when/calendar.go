package when

import "time"

const (
	day  = 24 * time.Hour
	noon = 12 * 60 // in minutes after midnight, like every clock reading here
)

// dateOf returns t's calendar date as midnight UTC, where days are all of one length.
func dateOf(t time.Time) time.Time {
	return time.Date(t.Year(), t.Month(), t.Day(), 0, 0, 0, 0, time.UTC)
}

func daysBetween(from, to time.Time) int {
	return int((to.Unix() - from.Unix()) / int64(day/time.Second))
}

// dayOfMonth returns day n of the month that lies months after date's, or that month's last day.
func dayOfMonth(date time.Time, months, n int) time.Time {
	last := time.Date(date.Year(), date.Month()+time.Month(months)+1, 0, 0, 0, 0, 0, time.UTC)
	return last.AddDate(0, 0, min(n-last.Day(), 0))
}

// weekStart returns the last day, up to date, that falls on first.
func weekStart(date time.Time, first time.Weekday) time.Time {
	return date.AddDate(0, 0, -int(date.Weekday()-first+7)%7)
}

// instant returns the moment at which zone's clocks show clock on date. As in iCalendar, a reading
// that a clock change skips moves on by the length of the gap, and one shown twice is the first.
// time.Date promises neither, and differs between zones east and west of Greenwich.
func instant(date time.Time, clock int, zone *time.Location) time.Time {
	wall := date.Add(time.Duration(clock) * time.Minute)
	offset := func(t time.Time) time.Duration {
		_, seconds := t.In(zone).Zone()
		return time.Duration(seconds) * time.Second
	}
	before, after := offset(wall.Add(-day)), offset(wall.Add(day))
	if offset(wall.Add(-before)) != before && offset(wall.Add(-after)) == after {
		return wall.Add(-after).In(zone)
	}
	return wall.Add(-before).In(zone)
}
