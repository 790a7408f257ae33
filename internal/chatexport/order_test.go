package chatexport

import (
	"strings"
	"testing"
	"time"
	_ "time/tzdata"
)

func onDates(dates string) string {
	return strings.Join(strings.Fields(dates), ", 10:00 - Dana: hi\n") + ", 10:00 - Dana: hi\n"
}

func TestHeads(t *testing.T) {
	for head, want := range map[string]string{
		"25.3.2024, 7:05 - ":                  "07:05:00",
		"3/25/24, 12:05\u202fAM - ":           "00:05:00",
		"25/3/2024 12:05 p.\u00a0m. - ":       "12:05:00",
		"25.03.24, 7:05 abends - ":            "19:05:00",
		"25.03.24, 1:05 nachts - ":            "01:05:00",
		"25.03.24, 1:05 mittags - ":           "13:05:00",
		"25.3.2024 klo 19.05 - ":              "19:05:00",
		"2024/3/25 晚上7:05 - ":                 "19:05:00",
		"2024. 3. 25. 오후 7:05 - ":             "19:05:00",
		"[25.03.2024 г., 19:05:09 ч.] ":       "19:05:09",
		"[19:05:09, 25/3/2024] ":              "19:05:09",
		"[7:05:09 CH 25/3/2024] ":             "19:05:09",
		"[25/3/2567 BE, 19:05:09] ":           "19:05:09",
		"›[٢٥›/٣›/٢٠٢٤، ٧:٠٥:٠٩\u00a0م] ":     "19:05:09",
		"3/25/24, 7:05:09 PM: ":               "19:05:09",
		"25. 3. 2024. 19:05:09 ":              "19:05:09",
		"\ufeff[\ufeff2024-03-25, 19.05.09] ": "19:05:09",
	} {
		t.Run(head, func(t *testing.T) {
			_, got := read(t, write(t, head+"Dana: hi"), options(""))
			if e := got[0]; e.Time.Format(time.DateTime) != "2024-03-25 "+want || e.Sender.Name != "Dana" || e.Text != "hi" {
				t.Errorf("got %v, want %s", e, want)
			}
		})
	}
}

func TestOrderIsWorkedOut(t *testing.T) {
	for dates, want := range map[string]DateOrder{
		"01/02/2024 13/02/2024":                       DayFirst,
		"02/01/2024 02/13/2024":                       MonthFirst,
		"2024-02-01":                                  YearFirst,
		"24/01/30 24/01/31":                           YearFirst,
		"14.03.24":                                    DayFirst,
		"05/05/2024 06/06/2024":                       DayFirst,
		"02/06/2026 02/07/2026":                       MonthFirst,
		"01/09/2024 02/03/2024 03/01/2024 03/02/2024": MonthFirst,
	} {
		t.Run(dates, func(t *testing.T) {
			if f, _ := read(t, write(t, onDates(dates)), options("")); f.Order != want {
				t.Errorf("got %s, want %s", f.Order, want)
			}
		})
	}
}

func TestOrderRefusals(t *testing.T) {
	for _, c := range []struct {
		dates string
		given DateOrder
		want  string
	}{
		{"01/01/2024 01/02/2024", "", `line 2: "01/02/2024, 10:00" is an ambiguous date`},
		{"01/02/2024", "", "--date-order dmy for 1 February 2024, or --date-order mdy for 2 January 2024"},
		{"01/09/2024 02/03/2024", "", "ambiguous"},
		{"14/03/24", "", "--date-order ymd for 24 March 2014"},
		{"13/01/2024 01/14/2024", "", `line 2: "01/14/2024, 10:00" is not a date`},
		{"1403/01/14", "", "Gregorian"},
		{"25/03/2031", "", "future"},
		{"01/02/2024 13/02/2024", MonthFirst, `line 2: "13/02/2024, 10:00" is not a possible date with --date-order mdy`},
		{"02/07/2026", DayFirst, "future with --date-order dmy; the file fits --date-order mdy"},
		{"01/09/2024 02/03/2024 03/01/2024", DayFirst, "first of 2 steps back"},
	} {
		t.Run(c.dates, func(t *testing.T) { wantRefusal(t, write(t, onDates(c.dates)), options(c.given), c.want) })
	}
}

func TestGivenOrderSettlesAmbiguity(t *testing.T) {
	for order, want := range map[DateOrder]string{DayFirst: "2012-11-10", MonthFirst: "2012-10-11", YearFirst: "2010-11-12"} {
		if f, _ := read(t, write(t, onDates("10/11/12")), options(order)); f.First.Format(time.DateOnly) != want {
			t.Errorf("%s: got %v, want %s", order, f.First, want)
		}
	}
}

func TestClockChanges(t *testing.T) {
	for _, c := range []struct{ zone, date, local, utc string }{
		{"Europe/Berlin", "27/10/2024", "01:59 02:10 02:50 02:05 02:55 03:00", "23:59 00:10 00:50 01:05 01:55 02:00"},
		{"America/New_York", "2024-11-03", "01:10 01:50 01:05 02:00", "05:10 05:50 06:05 07:00"},
		{"Europe/Berlin", "31/03/2024", "01:59 03:00", "00:59 01:00"},
	} {
		o := options("")
		var err error
		if o.Zone, err = time.LoadLocation(c.zone); err != nil {
			t.Fatal(err)
		}
		var lines, got []string
		for _, at := range strings.Fields(c.local) {
			lines = append(lines, c.date+", "+at+" - Dana: hi")
		}
		_, entries := read(t, write(t, strings.Join(lines, "\n")), o)
		for _, e := range entries {
			got = append(got, e.Time.UTC().Format("15:04"))
		}
		if strings.Join(got, " ") != c.utc {
			t.Errorf("%s %s: got %v, want %s", c.zone, c.date, got, c.utc)
		}
	}
}
