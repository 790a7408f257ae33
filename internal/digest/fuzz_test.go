package digest

import (
	"testing"
	"time"
)

func FuzzReadCatchUp(f *testing.F) {
	for _, text := range []string{
		"what did I miss?", "summarise the last 50 messages", "recap of last week please", "סכם מה היה אתמול",
		"what happened since Monday",
	} {
		f.Add(text)
	}
	now := time.Date(2027, time.March, 24, 14, 10, 0, 0, time.UTC)
	f.Fuzz(func(t *testing.T, text string) {
		extent, isCatchUp := ReadCatchUp(text, now)
		from, until := extent.Period.From, extent.Period.Until
		if extent.Last < 0 || (extent.Last > 0 && !from.IsZero()) || (!until.IsZero() && until.Before(from)) {
			t.Errorf("%+v is neither a number of messages nor a period", extent)
		}
		if !IsCertainCatchUp(text, now) {
			return
		}
		if !isCatchUp || from.After(now) {
			t.Errorf("it is certain, but is no catch-up on the past: %+v", extent)
		}
		if IsCertainCatchUp("zebra: "+text, now) {
			t.Error("it is still certain with a topic before it")
		}
	})
}
