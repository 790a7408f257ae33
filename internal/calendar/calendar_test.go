package calendar_test

import (
	"testing"
	"time"
	_ "time/tzdata"

	"beckon/internal/calendar"
)

func TestEveryDayRunsFromItsFirstMomentToTheNextDays(t *testing.T) {
	for _, name := range []string{
		"America/Santiago", "America/Havana", "America/Nuuk", "Atlantic/Azores", "Africa/Cairo", "Asia/Beirut",
		"America/New_York", "Australia/Lord_Howe", "Pacific/Kiritimati",
	} {
		zone, err := time.LoadLocation(name)
		if err != nil {
			t.Fatal(err)
		}
		for day := range 365 {
			noon := time.Date(2026, 1, 1+day, 12, 0, 0, 0, zone)
			start, next := calendar.DayStart(noon, 0), calendar.DayStart(noon, 1)
			isToday := func(t time.Time) bool { return t.Day() == noon.Day() }
			startsDay := isToday(start) && !isToday(start.Add(-time.Second))
			endsDay := !isToday(next) && isToday(next.Add(-time.Second))
			if !startsDay || !endsDay {
				t.Errorf("%s: %s runs from %v to %v", name, noon.Format(time.DateOnly), start, next)
			}
		}
	}
}
