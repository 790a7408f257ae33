package phone

import (
	"strconv"
	"testing"
	"time"
)

func FuzzAStampMeansTheSameInEachForm(f *testing.F) {
	for _, stamp := range []string{"1700000000", "1700000000123", "1.7e9", "2023-11-14T22:13:20+02:00", "NaN", "-1", ""} {
		f.Add(stamp)
	}
	now := time.Date(2027, time.March, 1, 12, 0, 0, 0, time.UTC)
	f.Fuzz(func(t *testing.T, stamp string) {
		sent := parseStamp(stamp, now).Truncate(time.Second)
		if sent.Before(now.AddDate(-20, 0, 0)) || sent.After(now) {
			return
		}
		for _, form := range []string{
			strconv.FormatInt(sent.Unix(), 10), strconv.FormatInt(sent.UnixMilli(), 10), sent.UTC().Format(time.RFC3339),
		} {
			if again := parseStamp(form, now); !again.Equal(sent) {
				t.Errorf("%q gave %s, but %q gave %s", stamp, sent, form, again)
			}
		}
	})
}
