package chat

import (
	"strings"
	"time"

	"beckon/internal/lazyregexp"
)

// An event's text has its times in UTC, on a line of their own, because a group's zone may change. That line is
// part of the stored format.
const (
	storedEventTime = "2006-01-02 15:04 UTC"
	localEventTime  = "Mon 2006-01-02 15:04"
	eventTimesJoin  = " to "
)

var eventTimesLine = lazyregexp.New(`(?m)^\d{4}-\d\d-\d\d \d\d:\d\d UTC( to \d{4}-\d\d-\d\d \d\d:\d\d UTC)?$`)

// EventTimes writes the line of an event's text that has its start and its end. It leaves out a zero time.
func EventTimes(start, end time.Time) string {
	var written []string
	for _, t := range []time.Time{start, end} {
		if !t.IsZero() {
			written = append(written, t.UTC().Format(storedEventTime))
		}
	}
	return strings.Join(written, eventTimesJoin)
}

// WithEventTimesIn rewrites the line that EventTimes wrote, for a reader in a zone.
func WithEventTimesIn(text string, zone *time.Location) string {
	return eventTimesLine.ReplaceAllStringFunc(text, func(line string) string {
		var local []string
		for stored := range strings.SplitSeq(line, eventTimesJoin) {
			t, err := time.Parse(storedEventTime, stored)
			if err != nil {
				return line
			}
			local = append(local, t.In(zone).Format(localEventTime))
		}
		return strings.Join(local, eventTimesJoin)
	})
}
