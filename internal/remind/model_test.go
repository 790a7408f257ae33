package remind

import (
	"testing"
	"time"
)

func TestAModelsTimeInASkippedHourStaysOnItsDay(t *testing.T) {
	zone, err := time.LoadLocation("America/Santiago")
	if err != nil {
		t.Fatal(err)
	}
	read, valid := ReadAnswer(`{"due": "2026-09-06T00:30"}`, time.Date(2026, time.September, 1, 12, 0, 0, 0, zone))
	if got := read.Due.Format("2006-01-02 15:04"); !valid || got != "2026-09-06 01:30" {
		t.Errorf("got %s, valid %v", got, valid)
	}
}
