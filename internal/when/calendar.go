package when

import (
	"time"

	"beckon/internal/calendar"
)

const (
	day  = 24 * time.Hour
	noon = 12 * 60 // in minutes after midnight, like every clock reading here
)

func daysBetween(from, to time.Time) int {
	return int((to.Unix() - from.Unix()) / int64(day/time.Second))
}

// dateInMonth returns day n of the month that lies months after date's, or that month's last day.
func dateInMonth(date time.Time, months, n int) time.Time {
	last := time.Date(date.Year(), date.Month()+time.Month(months)+1, 0, 0, 0, 0, 0, time.UTC)
	return last.AddDate(0, 0, min(n-last.Day(), 0))
}

// weekStart returns the last day, up to date, that falls on first.
func weekStart(date time.Time, first time.Weekday) time.Time {
	return date.AddDate(0, 0, -int(date.Weekday()-first+7)%7)
}

// instant returns the moment at which a zone's clocks show a time of day, in minutes after midnight, on a date.
func instant(date time.Time, clock int, zone *time.Location) time.Time {
	return calendar.Moment(date.Add(time.Duration(clock)*time.Minute), zone)
}
