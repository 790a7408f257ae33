package schedule_test

import (
	"testing"
	"time"
	_ "time/tzdata"

	"beckon/internal/schedule"
)

func TestASlotThatTheClocksSkipStaysOnItsDay(t *testing.T) {
	zone, err := time.LoadLocation("America/Santiago")
	if err != nil {
		t.Fatal(err)
	}
	slots := schedule.Slots{At: 0, Weekly: true, Day: time.Sunday}
	got := slots.Last(time.Date(2026, 9, 6, 12, 0, 0, 0, zone))
	if want := time.Date(2026, 9, 6, 1, 0, 0, 0, zone); !got.Equal(want) {
		t.Errorf("got %v, want %v", got, want)
	}
}
