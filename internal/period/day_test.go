package period_test

import (
	"testing"
	"time"
	_ "time/tzdata"

	"beckon/internal/period"
)

// In Santiago, 6 September 2026 begins at 01:00.
func TestADayWithoutAMidnightRunsFromItsFirstMoment(t *testing.T) {
	zone, err := time.LoadLocation("America/Santiago")
	if err != nil {
		t.Fatal(err)
	}
	const sixth, layout = "09-06 01:00 to 09-07 00:00", "01-02 15:04"
	now := time.Date(2026, 9, 7, 0, 30, 0, 0, zone)
	for text, want := range map[string]string{
		"2026-09-06": sixth, "6 September 2026": sixth, "yesterday": sixth, "on Sunday": sixth, "a day ago": sixth,
		"2026-09-05": "09-05 00:00 to 09-06 01:00", "השבוע": "09-06 01:00 to 09-13 00:00",
	} {
		span, _, _ := period.Find(text, now)
		if got := span.From.Format(layout) + " to " + span.Until.Format(layout); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
