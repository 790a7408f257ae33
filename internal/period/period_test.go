package period_test

import (
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	"beckon/internal/period"
)

// wednesday is 15 May 2024, at 14:30.
func wednesday() time.Time { return time.Date(2024, 5, 15, 14, 30, 0, 0, time.FixedZone("", 3*3600)) }

func TestPeriods(t *testing.T) {
	for want, phrases := range map[string]string{
		"2024-05-15 2024-05-16":             "today|this morning|היום|on Wednesday",
		"2024-05-14 2024-05-15":             "Yesterday|אתמול|אֶתְמוֹל|a day ago",
		"2024-05-13 2024-05-14":             "the day before yesterday|שלשום|2 days ago|לפני יומיים|on Monday|ביום שני",
		"2024-05-08 2024-05-09":             "last Wednesday|ביום רביעי שעבר",
		"2024-05-14T18:00 2024-05-15T06:00": "last night|אמש",
		"2024-05-13 2024-05-20":             "this week",
		"2024-05-12 2024-05-19":             "השבוע|בשבוע הזה",
		"2024-05-06 2024-05-13":             "last week|a week ago",
		"2024-05-05 2024-05-12":             "בשבוע שעבר|שבוע שעבר|לפני שבוע",
		"2024-05-11 2024-05-13":             "last weekend|over the weekend",
		"2024-05-10 2024-05-12":             `בסופ"ש|בסוף השבוע האחרון`,
		"2024-05-12 2024-05-15T14:30":       "since Sunday|מאז יום ראשון|מיום ראשון",
		"2024-05-14 2024-05-15T14:30":       "since yesterday|מאתמול",
		"2024-05-12T14:30 2024-05-15T14:30": "the last 3 days|in the past three days|בשלושת הימים האחרונים|ב-3 הימים האחרונים",
		"2024-05-08T14:30 2024-05-15T14:30": "in the last week|the past week|בשבוע האחרון",
		"2024-05-15T12:30 2024-05-15T14:30": "the last couple of hours|בשעתיים האחרונות",
		"2024-04-01 2024-05-01":             "last month|בחודש שעבר|in April",
		"2024-03-01 2024-04-01":             "last March|במרץ|במרץ האחרון|בחודש מרץ|two months ago",
		"2023-05-01 2023-06-01":             "last May|May 2023|in May of 2023|in May last year|במאי 2023",
		"2023-12-01 2024-01-01":             "in December|בדצמבר",
		"2023-01-01 2024-01-01":             "in 2023|last year|בשנה שעברה|ב-2023|ב־2023|בשנת 2023",
		"2023-05-03 2023-05-04":             "3 May 2023|on May 3rd, 2023|on the 3rd of May, 2023|ב-3 במאי 2023|3.5.23|3/5/2023|2023-05-03",
	} {
		for phrase := range strings.SplitSeq(phrases, "|") {
			span, rest, found := period.Find("pizza "+phrase+" ?", wednesday())
			const layout = "2006-01-02T15:04"
			got := strings.ReplaceAll(span.From.Format(layout)+" "+span.Until.Format(layout), "T00:00", "")
			if !found || got != want || rest != "pizza ?" {
				t.Errorf("%s: got %s (%v) and %q, want %s", phrase, got, found, rest, want)
			}
		}
	}
}

func TestWhatIsNoPeriod(t *testing.T) {
	for _, text := range []string{
		"", "may I come", "this may help", "the protest march", "it cost 2023 dollars", "next Friday", "in 2031", "for a week",
		"מה מאי אמרה", "שבת שלום", "ביום שני הבא", "השבוע הבא", "מה השעה", "יום הולדת", "הילד השני",
	} {
		if span, rest, found := period.Find(text, wednesday()); found || rest != text {
			t.Errorf("%q: found %v, leaving %q", text, span, rest)
		}
	}
}

func TestLastMonthFromALongOne(t *testing.T) {
	span, _, _ := period.Find("last month", time.Date(2024, 3, 31, 9, 0, 0, 0, time.UTC))
	if span.From.Month() != time.February {
		t.Errorf("got %v", span)
	}
}

func TestAnySpanRunsForwardFromThePast(t *testing.T) {
	words := strings.Fields("since in the last this past 3 9999 2023 May week days weekend ago Sunday ב מאז השבוע שעבר לפני יום ־ \xff")
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(words)).Draw(t, "words"), " ")
		if span, _, found := period.Find(text, wednesday()); found && (span.Until.Before(span.From) || span.From.After(wednesday())) {
			t.Fatalf("got %v", span)
		}
	})
}
