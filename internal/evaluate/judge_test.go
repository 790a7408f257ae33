package evaluate

import (
	"strings"
	"testing"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

func TestEachExpectationIsJudged(t *testing.T) {
	zone := time.FixedZone("", 2*60*60)
	six := time.Date(2027, time.March, 11, 18, 0, 3, 0, zone)
	tea := chat.Poll{Question: "Drink?", Options: []string{"Iced tea", "Tea"}}
	nothing := outcome{}
	busy := outcome{
		reply: "At the CAFE\u0301, Straße 4", isCatchUp: true, offersForgetting: true, erased: true, polls: []chat.Poll{tea},
		tagged:    []string{"Ben", "Ada", "Ben"},
		reminders: []store.Reminder{{Subject: "Call the bank", Due: six.UTC()}, {Subject: "call Ada", Due: six, Repeat: "FREQ=DAILY"}},
	}
	taught := outcome{
		notes: []store.Lesson{{Title: "Gate", Text: "the code is 4471"}, {Title: "Parking", Text: "bay 9902"}},
		gaps:  []store.Gap{{Questions: []store.GapQuestion{{Wording: "the fee?"}, {Wording: "the yearly fee?"}}}},
		listItems: []store.Lesson{
			{Title: "Shopping", Text: "oat milk"}, {Title: "Picnic", Text: "salad"}, {Title: "shopping", Text: "milk"},
		},
	}
	for _, c := range []struct {
		expect string
		got    outcome
		// wrong is a part of the complaint, or empty if the expectation holds.
		wrong string
	}{
		{`{}`, busy, ""},
		{`{"unknown": true, "evidence": ["never said"]}`, busy, ""},
		{`{"says": [["bar", "café"], ["STRASSE"]], "never_says": ["pub"]}`, busy, ""},
		{`{"says": [["café"], ["5", "five"]]}`, busy, `doesn't say "5" or "five"`},
		{`{"never_says": ["pub", "Café"]}`, busy, `says "Café"`},

		{`{"reminders": [], "poll": null, "notes": [], "says": [], "never_says": []}`, nothing, ""},
		{`{"reminders": []}`, busy, `expected none, but found "Call the bank" at 2027-03-11T18:00 (once) and`},
		{`{"reminders": [{"about": ["call"]}, {"about": ["bank"], "due": "2027-03-11T18:00", "repeats": false}]}`, busy, ""},
		{`{"reminders": [{"about": ["bank"]}]}`, busy, "reminders: expected"},
		{`{"reminders": [{"about": ["bank"]}, {"about": ["bank"]}]}`, busy, "reminders: expected"},
		{`{"reminders": [{"about": ["ada"]}, {"due": "2027-03-11T18:01"}]}`, busy, "anything at 2027-03-11T18:01"},
		{`{"reminders": [{"about": ["ada"], "repeats": false}, {"about": ["bank"]}]}`, busy, `"ada" (once)`},
		{`{"reminders": [{"about": ["ada"]}, {"about": ["bank"], "repeats": true}]}`, busy, `"bank" (repeating)`},

		{`{"poll": {"options": ["tea", "iced"]}}`, busy, ""},
		{`{"poll": null}`, busy, `expected none, but found ["Iced tea" "Tea"]`},
		{`{"poll": {"options": ["tea"]}}`, busy, "poll: expected"},
		{`{"poll": {"options": ["iced", "iced"]}}`, busy, "poll: expected"},
		{`{"poll": {"options": ["tea", "iced"]}}`, nothing, "but found none"},
		{`{"poll": {"options": ["tea", "iced"]}}`, outcome{polls: []chat.Poll{tea, tea}}, "poll: expected"},

		{`{"tags": ["ada", "Ben"]}`, busy, ""},
		{`{"tags": []}`, nothing, ""},
		{`{"tags": ["Ada"]}`, busy, "tags: expected Ada, but found Ben and Ada"},
		{`{"tags": []}`, busy, "tags: expected none"},
		{`{"tags": ["Ada"]}`, outcome{reply: "@Ada"}, "but found none"},

		{`{"notes": [["4471", "9902"], ["4471"]]}`, taught, ""},
		{`{"notes": [["PARKING"], ["gate"]]}`, taught, ""},
		{`{"notes": [["4471"]]}`, taught, `notes: expected "4471", but found "Gate: the code is 4471" and "Parking: bay 9902"`},
		{`{"notes": [["4471"], ["4471"]]}`, taught, "notes: expected"},
		{`{"notes": []}`, taught, "notes: expected none"},
		{`{"notes": [["4471"]]}`, nothing, "but found none"},

		{`{"lists": [{"items": [["salad"]]}, {"title": ["shop"], "items": [["milk"], ["soy", "oat"]]}]}`, taught, ""},
		{`{"lists": []}`, nothing, ""},
		{`{"lists": []}`, taught, `expected none, but found "Shopping" with ["oat milk" "milk"] and "Picnic" with ["salad"]`},
		{`{"lists": [{"items": [["salad"]]}]}`, taught, `lists: expected any title with ["salad"], but`},
		{`{"lists": [{"items": [["salad"]]}, {"items": [["milk"]]}]}`, taught, "lists: expected"},
		{`{"lists": [{"items": [["salad"], ["oat"]]}, {"items": [["milk"]]}]}`, taught, "lists: expected"},
		{`{"lists": [{"title": ["shop"], "items": [["salad"]]}, {"items": [["milk"], ["oat"]]}]}`, taught, `"shop" with ["salad"]`},

		{`{"gaps": [["cost", "yearly"]]}`, taught, ""},
		{`{"gaps": []}`, nothing, ""},
		{`{"gaps": []}`, taught, `gaps: expected none, but found "the fee? / the yearly fee?"`},
		{`{"gaps": [["fee"], ["yearly"]]}`, taught, "gaps: expected"},
		{`{"gaps": [["gate"]]}`, taught, `gaps: expected "gate"`},

		{`{"catch_up": true, "offers_forgetting": true, "erased": true}`, busy, ""},
		{`{"catch_up": false, "offers_forgetting": false, "erased": false}`, nothing, ""},
		{`{"catch_up": true}`, nothing, "not taken as a catch-up"},
		{`{"catch_up": false}`, busy, "was taken as a catch-up"},
		{`{"offers_forgetting": true}`, nothing, "did not offer"},
		{`{"offers_forgetting": false}`, busy, "offered to forget"},
		{`{"erased": false}`, busy, "a message was erased"},
		{`{"erased": true}`, nothing, "no message was erased"},
	} {
		scenario, err := readScenario(lineExpecting(c.expect))
		must(t, err)
		wrong := strings.Join(scenario.Expect.judge(c.got, zone), "; ")
		if (wrong == "") != (c.wrong == "") || !strings.Contains(wrong, c.wrong) {
			t.Errorf("%s: got %q, want %q", c.expect, wrong, c.wrong)
		}
	}
}

func TestTurnsFollowEachOtherWithinOneMinute(t *testing.T) {
	for _, second := range []int{0, 45, 59} {
		first := time.Date(2027, time.March, 10, 14, 10, second, 0, time.UTC)
		for index := 1; index < maxTurns; index++ {
			at := timeOfTurn(first, index)
			if !at.After(timeOfTurn(first, index-1)) || at.Minute() != first.Minute() {
				t.Errorf("turn %d after %s is at %s", index+1, first, at)
			}
		}
	}
}
