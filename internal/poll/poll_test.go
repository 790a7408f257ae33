package poll

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"beckon/internal/chat"
)

func TestRead(t *testing.T) {
	for text, want := range map[string]string{
		"poll: Pizza or sushi? pizza, sushi, both":       "Pizza or sushi? [pizza|sushi|both]",
		"Poll: Pizza or sushi?":                          "Pizza or sushi? [Pizza|sushi]",
		"סקר: שאלה? א, ב, ג":                             "שאלה? [א|ב|ג]",
		"סקר: מתי? ראשון או שני":                         "מתי? [ראשון|שני]",
		"make a poll When? at 19:30, 20:00, or never":    "When? [at 19:30|20:00|never]",
		"poll\nBudget\n- 1,000 or less\n2. more, please": "Budget [1,000 or less|more, please]",
		"poll: Budget? 1,000, 2,000":                     "Budget? [1,000|2,000]",
		"multi poll: Days? Sun, Mon":                     "Days? [Sun|Mon] multiple",
		"poll: Days? Sun, Mon (multiple choice)":         "Days? [Sun|Mon] multiple",
		"סקר בחירה מרובה: ימים? א, ב":                    "ימים? [א|ב] multiple",
		"poll: Dinner? pizza":                            fmt.Sprint(TooFew),
		"poll: Dinner? pizza, Pizza":                     fmt.Sprint(Repeated),
		"poll: N? a,b,c,d,e,f,g,h,i,j,k,l,m":             fmt.Sprint(TooMany),
		"poll: N? a, " + strings.Repeat("ב", 101):        fmt.Sprint(TooLong),
		"poll results?":                                  "a question",
		"what won the poll: pizza or sushi?":             "a question",
	} {
		p, flaw, ok := Read(text)
		got := fmt.Sprintf("%s [%s]", p.Question, strings.Join(p.Options, "|"))
		switch {
		case !ok:
			got = "a question"
		case flaw != None:
			got = fmt.Sprint(flaw)
		case p.Multiple:
			got += " multiple"
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func FuzzAPollSurvivesBeingStored(f *testing.F) {
	f.Add("poll: A?\n- - b\nc")
	f.Add("סקר: שאלה? א, ב או ג")
	f.Fuzz(func(t *testing.T, text string) {
		if p, flaw, ok := Read(text); ok && flaw == None {
			if stored := chat.ReadPoll(p.Text()); stored.Question != p.Question || !slices.Equal(stored.Options, p.Options) {
				t.Errorf("%+v came back as %+v", p, stored)
			}
		}
	})
}
