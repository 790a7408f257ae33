package cli

import (
	"fmt"
	"time"

	"beckon/internal/calendar"
	"beckon/internal/config"
)

const maxLimit = 10000

// limit is how many results to print.
type limit int

func (l limit) Validate() error {
	if l < 1 || l > maxLimit {
		return fmt.Errorf("must be from 1 to %d", maxLimit)
	}
	return nil
}

// timeArgument is a time as typed on the command line: a date, a date and a time, or how long ago.
type timeArgument string

// parse reads the time in zone, unless it has an offset of its own. A flag that wasn't given is the zero time.
func (a timeArgument) parse(zone *time.Location) (time.Time, error) {
	if a == "" {
		return time.Time{}, nil
	}
	if t, err := time.Parse(time.RFC3339, string(a)); err == nil {
		return t, nil
	}
	layouts := []string{"2006-01-02T15:04:05", "2006-01-02T15:04", time.DateTime, "2006-01-02 15:04", time.DateOnly}
	for _, layout := range layouts {
		if reading, err := time.Parse(layout, string(a)); err == nil {
			return calendar.Moment(reading, zone), nil
		}
	}
	if ago, err := config.ParseDuration(string(a)); err == nil {
		return time.Now().Add(-ago), nil
	}
	return time.Time{}, fmt.Errorf(`%q is not a time; write one like 2026-03-01, "2026-03-01 18:00" or `+
		`2026-03-01T18:00:00Z, or how long ago, like 36h or 7d`, string(a))
}
