package when_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"testing"
	"time"

	"beckon/internal/when"
)

type sample struct {
	Lang    string      `json:"lang"`
	Phrase  string      `json:"phrase"`
	Now     time.Time   `json:"now"`
	Due     time.Time   `json:"due"`
	DueDate string      `json:"due_date"`
	Window  []time.Time `json:"window"`
}

func (s sample) accepts(due time.Time) bool {
	if s.DueDate == "" {
		return due.Equal(s.Due)
	}
	return due.Format(time.DateOnly) == s.DueDate && (s.Window == nil || !due.Before(s.Window[0]) && due.Before(s.Window[1]))
}

func TestPublicPhrases(t *testing.T) {
	data, err := os.ReadFile("../../../shared/data/times/times.jsonl")
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("the public phrases are not part of this repository, and ../shared/data/times is absent")
	}
	if err != nil {
		t.Fatal(err)
	}
	frames := map[string][]struct{ text, subject string }{
		"en": {
			{"remind us %s to book the court", "book the court"},
			{"remind me to call Dana %s", "call Dana"},
			{"remind me to water the plants %s", "water the plants"},
			{"%s remind me to buy 2 tickets", "buy 2 tickets"},
		},
		"he": {
			{"תזכיר לנו %s להזמין מגרש", "להזמין מגרש"},
			{"תזכיר לי להזמין מגרש %s", "להזמין מגרש"},
			{"תזכיר לי להוציא את הזבל %s", "להוציא את הזבל"},
			{"%s תזכיר לי שצריך לצאת", "צריך לצאת"},
		},
	}
	var right, refused int
	for line := range bytes.Lines(data) {
		var s sample
		if err := json.Unmarshal(line, &s); err != nil {
			t.Fatal(err)
		}
		now := s.Now.In(time.FixedZone("", offset(s.Now)))
		for _, frame := range frames[s.Lang] {
			text := fmt.Sprintf(frame.text, s.Phrase)
			switch r, verdict := when.Read(text, now); {
			case verdict == when.Unclear || verdict == when.NoTime:
				refused++
				t.Logf("refused %q", text)
			case verdict == when.Understood && s.accepts(r.Due) && r.Subject == frame.subject && r.Repeat == when.Repeat{}:
				right++
			default:
				t.Errorf("%q: verdict %d, %+v", text, verdict, r)
			}
		}
		if r, verdict := when.ReadTime(s.Phrase, now); verdict != when.Understood || !s.accepts(r.Due) {
			t.Errorf("%q alone: verdict %d, %v", s.Phrase, verdict, r.Due)
		}
	}
	t.Logf("%d right, %d refused", right, refused)
	if right == 0 || right*100 < (right+refused)*97 {
		t.Error("fewer than 97% are right")
	}
}

func offset(t time.Time) int {
	_, seconds := t.Zone()
	return seconds
}
