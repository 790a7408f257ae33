package evaluate

import (
	"bytes"
	"fmt"
	"reflect"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

const (
	firstLine  = `{"id": "a", "kind": "past", "lang": "he", "turns": [{"from": "נגה", "text": "@bot מתי?"}], "expect": {"says": [["8"]], "poll": null}}`
	secondLine = `{"id": "b", "kind": "poll", "turns": [{"from": "Ada", "text": "@bot vote"}], "expect": {"reminders": [{"due": "2027-03-11T18:00"}], "poll": {"options": ["x", "y"]}}}`
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func lineExpecting(expect string) string {
	return `{"id": "x", "kind": "k", "turns": [{"from": "Ada", "text": "hi"}], "expect": ` + expect + `}`
}

func lineWithTurns(turns string) string {
	return `{"id": "x", "kind": "k", "turns": [` + turns + `], "expect": {}}`
}

func TestAFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	clean := firstLine + "\n" + secondLine + "\n"
	want, err := Read(strings.NewReader(clean))
	must(t, err)
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)
	must(t, err)
	for name, saved := range map[string]string{
		"with a BOM":            "\ufeff" + clean,
		"with CRLF":             strings.ReplaceAll(clean, "\n", "\r\n"),
		"with CR":               strings.ReplaceAll(clean, "\n", "\r"),
		"with blank lines":      "\n \t\n" + strings.ReplaceAll(clean, "\n", "  \n\n"),
		"with no final newline": strings.TrimSpace(clean),
		"as UTF-16":             utf16,
	} {
		got, err := Read(strings.NewReader(saved))
		must(t, err)
		for index := range got {
			got[index].Line = index + 1
		}
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}

func TestABadLineIsRefusedWithItsNumber(t *testing.T) {
	const turn = `{"from": "Ada", "text": "hi"}`
	// afterPosts is a scenario in which Ben's turn, with these fields, follows a text, a poll and an event.
	afterPosts := func(fields string) string {
		return lineWithTurns(`{"id": "t", "from": "Ada", "text": "hi"},` +
			`{"id": "p", "from": "Ada", "poll": {"question": "Drink?", "options": ["Tea", "Cocoa"]}},` +
			`{"id": "e", "from": "Ada", "event": {"name": "Quiz", "start": "2027-03-11T18:00"}},` +
			`{"from": "Ben", ` + fields + `}`)
	}
	for _, c := range []struct{ line, want string }{
		{`id,kind`, "not a JSON object"},
		{`[` + secondLine + `]`, "not a JSON object"},
		{`{`, "ends before the scenario does"},
		{`{"id": 'x'}`, "not valid JSON at byte 8"},
		{secondLine + `,`, "something follows"},
		{"{\"id\": \"caf\xe9\"}", "save the file as UTF-8"},
		{firstLine, `line 1 has the id "a" too`},
		{`{"kind": "k"}`, `"id" is missing`},
		{`{"id": "x"}`, `"kind" is missing`},
		{`{"id": 7}`, `in "id", found number where a text in quotes belongs`},
		{`{"id": "x", "mood": 1}`, `unknown field "mood"`},
		{`{"id": "` + strings.Repeat("x", 101) + `"}`, "the limit is 100"},
		{lineWithTurns(``), `"turns" has 0 messages`},
		{lineWithTurns(strings.Repeat(turn+",", 20) + turn), "from 1 to 20"},
		{lineWithTurns(turn + `, {"text": "hi"}`), `turn 2: "from" is missing`},
		{lineWithTurns(`{"from": "Ada", "text": " "}`), `turn 1: "text" is missing`},
		{lineWithTurns(`{"from": "Ada", "text": "` + strings.Repeat("é", 8001) + `"}`), "has 8001 characters"},
		{lineWithTurns(`{"from": "Ada", "text": "hi", "reply_to": "bot"}`), "has said nothing yet"},
		{lineWithTurns(`{"from": "Ada", "text": "hi", "react": "x"}`), `unknown field "react"`},
		{lineWithTurns(`{"from": "Ada", "pin": true, "target": "bot"}`), "has said nothing yet"},
		{afterPosts(`"text": "hi", "reaction": "👍"`), `turn 4: it has both "text" and "reaction"`},
		{afterPosts(`"id": "p", "text": "hi"`), `an earlier turn has the id "p" too`},
		{afterPosts(`"id": "bot", "text": "hi"`), `choose another`},
		{afterPosts(`"id": "r", "reaction": "👍", "target": "t"`), `"id" doesn't go with "reaction"`},
		{afterPosts(`"pin": true, "reply_to": "t"`), `"reply_to" doesn't go with "pin"`},
		{afterPosts(`"pin": true, "reply_to_missing": true`), `"reply_to_missing" doesn't go with "pin"`},
		{afterPosts(`"vote": [], "target": "p", "forwarded": true`), `"forwarded" doesn't go with "vote"`},
		{afterPosts(`"voice": "hi", "preview": "x"`), `"preview" doesn't go with "voice"`},
		{afterPosts(`"text": "hi", "target": "t"`), `"target" doesn't go with "text"`},
		{afterPosts(`"text": "hi", "guests": 1`), `"guests" doesn't go with "text"`},
		{afterPosts(`"text": "hi", "reply_to": "t", "reply_to_missing": true`), `can reply to only one message`},
		{afterPosts(`"text": "hi", "preview": "` + strings.Repeat("x", 1001) + `"`), `"preview" has 1001 characters`},
		{afterPosts(`"voice": ""`), `"voice" is missing or empty`},
		{afterPosts(`"reaction": "👍"`), `"reaction" needs a "target"`},
		{afterPosts(`"reaction": ":thumbsup:", "target": "t"`), `must be an emoji`},
		{afterPosts(`"reaction": "` + strings.Repeat("👍", 17) + `", "target": "t"`), `the limit is 16`},
		{afterPosts(`"reaction": null, "target": "t"`), `found null where a text in quotes belongs`},
		{afterPosts(`"pin": "yes", "target": "t"`), `where true or false belongs`},
		{afterPosts(`"vote": "Tea", "target": "p"`), `found string where a list belongs`},
		{afterPosts(`"vote": ["tea"], "target": "p"`), `"vote" has "tea", but the poll's options are ["Tea" "Cocoa"]`},
		{afterPosts(`"vote": ["Tea"], "target": "e"`), `not the id of an earlier turn with a "poll"`},
		{afterPosts(`"add_option": "Tea", "target": "p"`), `has the option "Tea" twice`},
		{afterPosts(`"add_option": "a\n- b", "target": "p"`), `must be one line`},
		{afterPosts(`"attendance": "yes", "target": "e"`), `must be "going", "not_going", "maybe"`},
		{afterPosts(`"attendance": "going", "target": "p"`), `not the id of an earlier turn with an "event"`},
		{afterPosts(`"attendance": "going", "guests": -1, "target": "e"`), `must be from 0 to 99`},
		{afterPosts(`"attendance": "going", "guests": 1.5, "target": "e"`), `where a whole number belongs`},
		{afterPosts(`"poll": {"options": ["a", "b"]}`), `"question" is missing`},
		{afterPosts(`"poll": {"question": "Q", "options": ["a"]}`), `from 2 to 12 options, and this one has 1`},
		{afterPosts(`"event": {"start": "2027-03-11T18:00"}`), `"name" is missing`},
		{afterPosts(`"event": {"name": "Quiz"}`), `"start" is missing`},
		{afterPosts(`"event": {"name": "Quiz", "start": "Friday"}`), `write one like 2027-03-10T14:10`},
		{afterPosts(`"document": {"text": "hi"}`), `"name" is missing`},
		{afterPosts(`"document": {"name": "a\nb.txt", "text": "hi"}`), `must be one line`},
		{afterPosts(`"document": {"name": "a.txt"}`), `"text" is missing`},
		{afterPosts(`"document": {"name": "a.txt", "text": "` + strings.Repeat("x", 1_000_001) + `"}`), `the limit is 1000000`},
		{afterPosts(`"in": "group", "text": "hi"`), `"in" is "group", and must be "announcements" or "direct"`},
		{afterPosts(`"in": "announcements", "voice": "hi"`), `an announcement must be a "text"`},
		{afterPosts(`"in": "announcements", "text": "hi", "id": "a"`), `an announcement must be a "text"`},
		{afterPosts(`"in": "announcements", "text": "hi", "reply_to": "t"`), `an announcement must be a "text"`},
		{afterPosts(`"in": "direct", "text": "hi"`), `only "Owner" can write in the direct chat`},
		{lineWithTurns(`{"from": "Owner", "in": "direct", "voice": "hi"}`), `and not "voice"`},
		{lineWithTurns(`{"from": "Owner", "in": "direct", "text": "hi", "id": "a"}`), `has no "id"`},
		{lineWithTurns(`{"from": "Owner", "in": "direct", "text": "hi", "reply_to": "ok"}`), `can reply only to "bot"`},
		{`{"id": "x", "kind": "k", "admins": [" "]}`, `"admins" is missing or empty`},
		{`{"id": "x", "kind": "k", "admins": [` + strings.Repeat(`"x",`, 100) + `"x"]}`, `"admins" has a list of 101`},
		{lineExpecting(`{"lists": [{"title": ["x"]}]}`), `"lists" has an entry with no "items"`},
		{lineExpecting(`{"lists": [{"items": [[""]]}]}`), `"items" has an empty text`},
		{lineExpecting(`{"lists": [{"title": [], "items": [["x"]]}]}`), `"title" has a list with no texts`},
		{lineExpecting(`{"lists": [` + strings.Repeat(`{},`, 100) + `{}]}`), `"lists" has a list of 101`},
		{lineExpecting(`{"gaps": [[]]}`), `"gaps" has a list with no texts`},
		{lineExpecting(`{"tags": [""]}`), `"tags" is missing or empty`},
		{lineExpecting(`null`), `"expect" is missing`},
		{lineExpecting(`{"sayz": []}`), `unknown field "sayz"`},
		{lineExpecting(`{"says": ["x"]}`), `says", found string where a list belongs`},
		{lineExpecting(`{"says": [[]]}`), "nothing can match"},
		{lineExpecting(`{"notes": [[""]]}`), "anything would match"},
		{lineExpecting(`{"never_says": [""]}`), "anything would match"},
		{lineExpecting(`{"never_says": [` + strings.Repeat(`"x",`, 100) + `"x"]}`), "a list of 101"},
		{lineExpecting(`{"reminders": null}`), `reminders", found null where a list belongs`},
		{lineExpecting(`{"reminders": [null]}`), `"reminders" has an entry that says nothing`},
		{lineExpecting(`{"reminders": [{"when": "x"}]}`), `unknown field "when"`},
		{lineExpecting(`{"reminders": [{"about": []}]}`), "nothing can match"},
		{lineExpecting(`{"reminders": [{"due": "11/03/2027 18:00"}]}`), "write one like 2027-03-10T14:10"},
		{lineExpecting(`{"reminders": [{"due": 5}]}`), "where a time in quotes belongs"},
		{lineExpecting(`{"poll": {}}`), `"options" has a list with no texts`},
		{lineExpecting(`{"poll": {"options": ["x"], "title": "y"}}`), `unknown field "title"`},
		{lineExpecting(`{"erased": "no"}`), "where true or false belongs"},
	} {
		_, err := Read(strings.NewReader(firstLine + "\r\n\r\n" + c.line + "\r\n"))
		if err == nil || !strings.HasPrefix(err.Error(), "line 3: ") || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.120s: got %v, want %q", c.line, err, c.want)
		}
	}
}

func TestAFileIsReadUpToItsLimitsAndNoFurther(t *testing.T) {
	var full strings.Builder
	for number := range maxScenarios {
		fmt.Fprintln(&full, strings.Replace(firstLine, `"a"`, fmt.Sprintf(`"%d"`, number), 1))
	}
	padded := full.String() + strings.Repeat(" ", maxFileBytes-full.Len())
	_, err := Read(strings.NewReader(padded))
	must(t, err)
	for want, file := range map[string]string{
		"line 2001: the file passes the limit of 2000 scenarios": full.String() + secondLine,
		"line 2001: the file passes the limit of 4 MiB":          padded + " ",
		"it holds no scenarios":                                  "\ufeff\r\n",
	} {
		if _, err := Read(strings.NewReader(file)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestALocalTimeHasSeveralForms(t *testing.T) {
	zone, err := time.LoadLocation("Asia/Jerusalem")
	must(t, err)
	for written, want := range map[string]string{
		"2027-03-10T14:10":          "2027-03-10T14:10:00+02:00",
		" 2027-07-10 14:10 ":        "2027-07-10T14:10:00+03:00",
		"2027-03-10 14:10:59":       "2027-03-10T14:10:59+02:00",
		"2027-03-10t12:10z":         "2027-03-10T14:10:00+02:00",
		"2027-03-10T07:10:05-05:00": "2027-03-10T14:10:05+02:00",
		"2027-03-10 13:10 +0100":    "2027-03-10T14:10:00+02:00",
	} {
		var local LocalTime
		must(t, local.UnmarshalText([]byte(written)))
		if got := local.In(zone).Format(time.RFC3339); got != want {
			t.Errorf("%q is %s, want %s", written, got, want)
		}
	}
	for _, written := range []string{"", "2027-03-10", "14:10", "2027-02-30T14:10", "2027-03-10 2:10 PM"} {
		if err := new(LocalTime).UnmarshalText([]byte(written)); err == nil {
			t.Errorf("%q was taken as a time", written)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(firstLine + "\r\n\r\n" + secondLine))
	f.Add([]byte("\ufeff" + lineExpecting(`{"notes": [["x"]], "never_says": ["y"], "catch_up": true, "erased": false}`)))
	f.Add([]byte(lineWithTurns(`{"id": "p", "from": "Ada", "poll": {"question": "Q", "options": ["a", "b"]}},` +
		`{"from": "Ben", "add_option": "c", "target": "p"}, {"from": "Ben", "vote": ["c"], "target": "p"}`)))
	f.Add([]byte("\xff\xfe{\x00}\x00"))
	f.Fuzz(func(t *testing.T, file []byte) {
		scenarios, err := Read(bytes.NewReader(file))
		if err != nil {
			if !strings.HasPrefix(err.Error(), "line ") && err.Error() != "it holds no scenarios" {
				t.Fatalf("the error names no line: %v", err)
			}
			return
		}
		for _, scenario := range scenarios {
			wrong := scenario.Expect.judge(outcome{}, time.UTC)
			if len(scenario.Expect.Says.Value) > len(wrong) {
				t.Fatalf("silence passes for what line %d must say", scenario.Line)
			}
		}
		if _, err := (Selection{Sample: 1}).Choose(scenarios); err != nil {
			t.Fatal(err)
		}
	})
}
