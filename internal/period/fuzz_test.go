package period_test

import (
	"testing"
	"time"
	"unicode/utf8"

	"beckon/internal/period"
)

func FuzzFind(f *testing.F) {
	for _, text := range []string{
		"what did Dana say last March?", "since Tuesday", "the last 3 days", "2 weeks ago", "on 31/12/2025", "last weekend", "last night",
		"29 February", "in 2024", "מאז יום ראשון", "לפני חודשיים", "בסוף השבוע שעבר", "ב-3 במרץ", "אתמול",
	} {
		f.Add(text, uint32(1_772_532_000))
	}
	// Jerusalem's clocks change at night, and Santiago's at midnight, so that a day may have none.
	var zones []*time.Location
	for _, name := range []string{"Asia/Jerusalem", "America/Santiago"} {
		zone, err := time.LoadLocation(name)
		if err != nil {
			f.Skip("no time zone database")
		}
		zones = append(zones, zone)
	}
	f.Fuzz(func(t *testing.T, text string, unix uint32) {
		for _, zone := range zones {
			now := time.Unix(int64(unix), 0).In(zone)
			span, rest, found := period.Find(text, now)
			switch {
			case !found && (rest != text || span != period.Span{}):
				t.Errorf("nothing was found, yet it gave %v and %q", span, rest)
			case !found:
			case span.From.After(now) || span.Until.Before(span.From):
				t.Errorf("%v is no stretch of the past at %v", span, now)
			case len(rest) >= len(text) || utf8.ValidString(text) && !utf8.ValidString(rest):
				t.Errorf("the rest is %q", rest)
			}
		}
	})
}
