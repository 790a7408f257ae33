package when_test

import (
	"os"
	"strings"
	"testing"
	"time"
	_ "time/tzdata"
	"unicode/utf8"

	"beckon/internal/when"
)

// moment reads "2026-03-03 10:00 Asia/Jerusalem".
func moment(t testing.TB, text string) time.Time {
	t.Helper()
	const layout = "2006-01-02 15:04 "
	zone, err := time.LoadLocation(text[len(layout):])
	if err != nil {
		t.Fatal(err)
	}
	m, err := time.ParseInLocation(layout, text[:len(layout)], zone)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

type example struct {
	now    time.Time
	fields []string // the text, then as much of outcome, subject and repeat as is checked
}

func examples(t testing.TB) []example {
	t.Helper()
	var all []example
	for _, name := range []string{"testdata/english.txt", "testdata/hebrew.txt"} {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		var now time.Time
		for line := range strings.SplitSeq(string(data), "\n") {
			if setting, ok := strings.CutPrefix(line, "now "); ok {
				now = moment(t, setting)
			} else if line != "" && line[0] != '#' {
				fields := strings.Split(line, "|")
				for i := range fields {
					fields[i] = strings.TrimSpace(fields[i])
				}
				all = append(all, example{now, fields})
			}
		}
	}
	return all
}

// outcome writes a result as the tables do: with the year if it is not now's, and the offset if want has one.
func outcome(r when.Reminder, verdict when.Verdict, now time.Time, want string) string {
	if verdict != when.Understood {
		return map[when.Verdict]string{when.NotAReminder: "no", when.NoTime: "no time", when.Unclear: "unclear", when.Past: "past"}[verdict]
	}
	layout := "01-02 15:04"
	if r.Due.Year() != now.Year() {
		layout = "2006-" + layout
	}
	if strings.Count(want, " ") == 2 {
		layout += " -0700"
	}
	return r.Due.Format(layout)
}

func TestRead(t *testing.T) {
	for _, e := range examples(t) {
		text, want := e.fields[0], e.fields[1:]
		r, verdict := when.Read(text, e.now)
		got := []string{outcome(r, verdict, e.now, want[0]), r.Subject, r.Repeat.String()}
		if r.Repeat == (when.Repeat{}) {
			got = got[:len(want)]
		}
		if strings.Join(got, " | ") != strings.Join(want, " | ") {
			t.Errorf("%s\n got %q\nwant %q", text, got, want)
		}
	}
}

func TestReadTime(t *testing.T) {
	now := moment(t, "2026-03-03 10:00 Asia/Jerusalem")
	for text, want := range map[string]string{
		"8":                      "03-03 20:00",
		"20 minutes":             "03-03 10:20",
		"ok, make it 5pm please": "03-03 17:00",
		"Friday, 7:30":           "03-06 07:30",
		"מחר בערב":               "03-04 19:00",
		"חצי שעה":                "03-03 10:30",
		"today at 9am":           "past",
		"3/4":                    "unclear",
		"after lunch":            "unclear",
		"not tomorrow":           "unclear",
		"never mind":             "no time",
		"":                       "no time",
	} {
		r, verdict := when.ReadTime(text, now)
		if got := outcome(r, verdict, now, want); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func TestLongTextIsNotReadInPart(t *testing.T) {
	text := "remind me at 5pm to sing " + strings.Repeat("la ", when.MaxLength) + "tomorrow"
	if _, verdict := when.Read(text, moment(t, "2026-03-03 10:00 UTC")); verdict != when.Unclear {
		t.Errorf("verdict %d, want Unclear", verdict)
	}
}

func TestADayOnTheNextLineMayBeginTheSubject(t *testing.T) {
	_, verdict := when.Read("remind everyone at 8pm\nTomorrow bring boots", moment(t, "2026-03-03 10:00 UTC"))
	if verdict != when.Unclear {
		t.Errorf("verdict %d, want Unclear", verdict)
	}
}

func FuzzRead(f *testing.F) {
	for _, e := range examples(f) {
		f.Add(e.fields[0], uint32(e.now.Unix()))
	}
	zone := moment(f, "2026-03-03 10:00 Asia/Jerusalem").Location()
	f.Fuzz(func(t *testing.T, text string, unix uint32) {
		now := time.Unix(int64(unix), 0).In(zone)
		for _, read := range []func(string, time.Time) (when.Reminder, when.Verdict){when.Read, when.ReadTime} {
			r, verdict := read(text, now)
			if utf8.ValidString(text) && !utf8.ValidString(r.Subject) {
				t.Errorf("subject %q is cut inside a character", r.Subject)
			}
			if (verdict == when.Understood) != r.Due.After(now) || r.Due.After(now.AddDate(when.MaxYearsAhead, 0, 0)) {
				t.Errorf("verdict %d, due %v", verdict, r.Due)
			}
			if stored, err := when.ParseRepeat(r.Repeat.String()); err != nil || stored != r.Repeat {
				t.Errorf("%+v is stored as %+v: %v", r.Repeat, stored, err)
			}
			if r.Repeat != (when.Repeat{}) && !r.Repeat.Next(r.Due, now).After(r.Due) {
				t.Errorf("%v does not advance", r.Repeat)
			}
		}
	})
}
