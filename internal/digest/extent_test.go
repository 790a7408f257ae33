package digest

import (
	"testing"
	"time"
)

func TestReadRequest(t *testing.T) {
	now := time.Date(2026, time.March, 4, 15, 0, 0, 0, time.UTC)
	for text, want := range map[string]string{
		"what did I miss?":                       "missed",
		"back from holiday, catch me up":         "missed",
		"Summarize please":                       "missed",
		"what happened while I was away?":        "missed",
		"סכם מה פספסתי":                          "missed",
		"תסכם לי את השיחה":                       "missed",
		"what did I miss today?":                 "2026-03-04",
		"give me a recap since Sunday":           "2026-03-01",
		"what happened yesterday?":               "2026-03-03",
		"מה היה היום?":                           "2026-03-04",
		"summarise the last 200 messages":        "count",
		"סכם את 200 ההודעות האחרונות":            "count",
		"what's new?":                            "question",
		"summarise Hamlet":                       "question",
		"summarise this":                         "question",
		"what happened to the plumber last week": "question",
		"what is the weather today?":             "question",
		"סכם את המאמר":                           "question",
	} {
		request, ok := ReadCatchUp(text, now)
		got := request.Period.From.Format(time.DateOnly)
		switch {
		case !ok:
			got = "question"
		case request.Last == 200:
			got = "count"
		case request == Extent{}:
			got = "missed"
		}
		if got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
