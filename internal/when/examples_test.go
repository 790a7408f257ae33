package when_test

import (
	"regexp"
	"testing"
	"time"

	"beckon/internal/phrase"
	"beckon/internal/when"
)

// These phrases are said where no model reads the reply, so the grammar must understand what they suggest.
func TestTheExamplesThatTheBotSuggestsAreUnderstood(t *testing.T) {
	now := time.Date(2027, 3, 24, 12, 0, 0, 0, time.UTC)
	quoted := regexp.MustCompile(`"([^"]+)"`)
	for _, table := range phrase.All() {
		times := quoted.FindAllStringSubmatch(table.Reminders.When, -1)
		requests := quoted.FindAllStringSubmatch(table.Reminders.GaveUp, -1)
		if len(times) == 0 || len(requests) == 0 {
			t.Errorf("%s lacks an example", table.Lang)
		}
		for _, example := range times {
			if _, verdict := when.ReadTime(example[1], now); verdict != when.Understood {
				t.Errorf("%s suggests the time %s, which is not understood", table.Lang, example[0])
			}
		}
		for _, example := range requests {
			if _, verdict := when.Read(example[1], now); verdict != when.Understood {
				t.Errorf("%s suggests the request %s, which is not understood", table.Lang, example[0])
			}
		}
	}
}
