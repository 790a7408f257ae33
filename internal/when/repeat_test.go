package when_test

import (
	"testing"
	"time"

	"beckon/internal/phrase"
	"beckon/internal/when"
)

func repeat(t *testing.T, rule string) when.Repeat {
	t.Helper()
	r, err := when.ParseRepeat(rule)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func TestNext(t *testing.T) {
	const israel, york = " Asia/Jerusalem", " America/New_York"
	for _, c := range []struct{ name, rule, zone, due, after, want string }{
		{"keeps the hour in spring", "FREQ=DAILY;BYHOUR=8", israel, "2026-03-26 08:00", "2026-03-26 08:00", "2026-03-27 08:00 +0300"},
		{"skipped hour", "FREQ=DAILY;BYHOUR=2;BYMINUTE=30", york, "2026-03-07 02:30", "2026-03-07 02:30", "2026-03-08 03:30 -0400"},
		{"back from a skipped hour", "FREQ=DAILY;BYHOUR=2;BYMINUTE=30", york, "2026-03-08 03:30", "2026-03-08 03:30", "2026-03-09 02:30 -0400"},
		{"doubled hour fires once", "FREQ=DAILY;BYHOUR=1;BYMINUTE=30", york, "2026-10-31 01:30", "2026-11-01 01:45", "2026-11-02 01:30 -0500"},
		{"hours are elapsed time", "FREQ=HOURLY;INTERVAL=6", israel, "2026-10-24 22:00", "2026-10-24 22:00", "2026-10-25 03:00 +0200"},
		{"short month", "FREQ=MONTHLY;BYMONTHDAY=31;BYHOUR=9", israel, "2026-01-31 09:00", "2026-01-31 09:00", "2026-02-28 09:00 +0200"},
		{"back from a short month", "FREQ=MONTHLY;BYMONTHDAY=-1;BYHOUR=9", israel, "2026-02-28 09:00", "2026-02-28 09:00", "2026-03-31 09:00 +0300"},
		{"leap day", "FREQ=YEARLY;BYMONTHDAY=29;BYHOUR=9", york, "2028-02-29 09:00", "2031-06-01 00:00", "2032-02-29 09:00 -0500"},
		{"keeps its fortnight", "FREQ=WEEKLY;INTERVAL=2;BYDAY=TU;BYHOUR=19", york, "2026-03-03 19:00", "2026-03-18 00:00", "2026-03-31 19:00 -0400"},
		{"after years", "FREQ=MINUTELY;INTERVAL=30", york, "2026-01-01 00:00", "2046-01-01 00:10", "2046-01-01 00:30 -0500"},
		{"asked early", "FREQ=DAILY;BYHOUR=8", york, "2026-01-10 08:00", "2026-01-01 00:00", "2026-01-11 08:00 -0500"},
	} {
		got := repeat(t, c.rule).Next(moment(t, c.due+c.zone), moment(t, c.after+c.zone).UTC())
		if got.Format("2006-01-02 15:04 -0700") != c.want {
			t.Errorf("%s: got %v, want %s", c.name, got, c.want)
		}
	}
}

func TestRepeatForms(t *testing.T) {
	const day = 24 * time.Hour
	for _, c := range []struct {
		rule, english, hebrew string
		shortest              time.Duration
	}{
		{"", "", "", 0},
		{"FREQ=MINUTELY;INTERVAL=90", "every 90 minutes", "כל 90 דקות", 90 * time.Minute},
		{"FREQ=HOURLY;INTERVAL=2", "every 2 hours", "כל שעתיים", 2 * time.Hour},
		{"FREQ=DAILY;BYHOUR=8;BYMINUTE=5", "every day", "כל יום", day},
		{"FREQ=WEEKLY;BYDAY=SU;BYHOUR=19;BYMINUTE=0", "every Sunday", "כל יום ראשון", 7 * day},
		{"FREQ=WEEKLY;BYDAY=SU,TU;BYHOUR=19;BYMINUTE=0", "every Sunday and Tuesday", "כל יום ראשון ושלישי", 2 * day},
		{"FREQ=WEEKLY;INTERVAL=2;BYDAY=FR;BYHOUR=9;BYMINUTE=0", "every 2 weeks on Friday", "כל שבועיים ביום שישי", 14 * day},
		{"FREQ=MONTHLY;BYMONTHDAY=10;BYHOUR=9;BYMINUTE=0", "every month on day 10", "כל חודש ב-10 בחודש", 28 * day},
	} {
		r := repeat(t, c.rule)
		if r.String() != c.rule || r.Describe(phrase.LangEnglish) != c.english || r.Describe(phrase.LangHebrew) != c.hebrew || r.Shortest() != c.shortest {
			t.Errorf("%s: got %s, %s, %s, %v", c.rule, r, r.Describe(phrase.LangEnglish), r.Describe(phrase.LangHebrew), r.Shortest())
		}
	}
}

func TestParseRepeatRefuses(t *testing.T) {
	for _, rule := range []string{
		"weekly", "FREQ=SECONDLY", "FREQ=DAILY", "FREQ=DAILY;BYHOUR=24", "FREQ=DAILY;BYHOUR=8,20", "FREQ=HOURLY;INTERVAL=0",
		"FREQ=HOURLY;COUNT=3", "FREQ=HOURLY;FREQ=HOURLY", "FREQ=WEEKLY;BYHOUR=8", "FREQ=WEEKLY;BYDAY=1MO;BYHOUR=8",
		"FREQ=MONTHLY;BYMONTHDAY=32;BYHOUR=8",
	} {
		if r, err := when.ParseRepeat(rule); err == nil {
			t.Errorf("%s was read as %+v", rule, r)
		}
	}
}

func TestDescribe(t *testing.T) {
	due := moment(t, "2026-03-03 19:00 Asia/Jerusalem")
	for lang, want := range map[phrase.Lang]string{phrase.LangEnglish: "Tuesday 3 March 2026 at 19:00", phrase.LangHebrew: "יום שלישי, 3 במרץ 2026 בשעה 19:00"} {
		if got := when.Describe(due, lang); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
