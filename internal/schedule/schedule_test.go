package schedule

import (
	"testing"
	"time"
	_ "time/tzdata"
)

func TestSlotsKeepTheirLocalTimeAcrossAClockChange(t *testing.T) {
	zone, err := time.LoadLocation("Europe/London")
	if err != nil {
		t.Fatal(err)
	}
	now := time.Date(2026, time.March, 29, 19, 0, 0, 0, zone)
	for slots, want := range map[Slots]string{
		{At: 19 * 60}: "2026-03-29T19:00:00+01:00",
		{At: 20 * 60}: "2026-03-28T20:00:00Z",
		{At: 20 * 60, Weekly: true, Day: time.Sunday}: "2026-03-22T20:00:00Z",
	} {
		if got := slots.Last(now).Format(time.RFC3339); got != want {
			t.Errorf("%+v: got %s, want %s", slots, got, want)
		}
	}
}

func TestQuietHours(t *testing.T) {
	night, err := ParseQuiet("22:00 - 7:00")
	if err != nil {
		t.Fatal(err)
	}
	at := func(hour int) time.Time { return time.Date(2026, time.March, 1, hour, 0, 0, 0, time.UTC) }
	for hour, want := range map[int]bool{21: false, 22: true, 1: true, 7: false} {
		if night.Holds(at(hour)) != want || (Quiet{}).Holds(at(hour)) {
			t.Errorf("at %d:00, want %v", hour, want)
		}
	}
	if got := night.Deadline(at(21), at(23)); !got.Equal(at(22)) {
		t.Errorf("the deadline is %s", got)
	}
}
