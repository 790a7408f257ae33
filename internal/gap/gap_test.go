package gap

import (
	"fmt"
	"testing"

	"beckon/internal/store"
)

func TestReadReply(t *testing.T) {
	one, several := []int64{3}, []int64{3, 7, 20}
	for _, c := range []struct {
		listed     []int64
		text, want string
	}{
		{several, "3: the fee is 20", `[{3 the fee is 20}]`},
		{several, "#3 20 pounds", `[{3 20 pounds}]`},
		{several, "#3: 7:30", `[{3 7:30}]`},
		{several, "3:yes", `[{3 yes}]`},
		{several, "3 : oui", `[{3 oui}]`},
		{several, "\u200f٢٠: نعم", `[{20 نعم}]`},
		{several, "3: we meet at\n7:30\n\n#7 no", "[{3 we meet at\n7:30} {7 no}]"},
		{several, "3: bring\n7. water\n20) shoes", "[{3 bring\n7. water\n20) shoes}]"},
		{several, "20 pounds", ""},
		{several, "7:30", ""},
		{several, "3: yes\n4: no", ""},
		{several, "3: yes\n3: no", ""},
		{several, "#3", ""},
		{several, "#3x", ""},
		{several, "99999999999999999999: yes", ""},
		{one, "20 pounds", `[{3 20 pounds}]`},
		{one, "3 pounds", `[{3 3 pounds}]`},
		{one, "3:30", `[{3 3:30}]`},
		{one, "20", `[{3 20}]`},
		{one, "3: 3", `[{3 3}]`},
		{one, "two lines\nof text", "[{3 two lines\nof text}]"},
		{one, "3", ""},
		{one, "4: meant for another", ""},
	} {
		got := ""
		if parts, isClear := ReadReply(c.text, c.listed); isClear {
			got = fmt.Sprint(parts)
		}
		if got != c.want {
			t.Errorf("%q in reply to %v is read as %q, want %q", c.text, c.listed, got, c.want)
		}
	}
}

func TestLikeQuestions(t *testing.T) {
	for _, c := range []struct {
		earlier []string
		asked   string
		isLike  bool
	}{
		{[]string{"what is the fee?"}, "What are the fees", true},
		{[]string{"what is the membership fee?"}, "what's the fee", true},
		{[]string{"מה קוד השער?"}, "מה הקוד של השער", true},
		{[]string{"what is the gate code?"}, "what is the wifi code?", false},
		{[]string{"the junior membership fee?"}, "the senior membership fee?", false},
		{[]string{"what is the fee?"}, "can the locker fee be paid by card?", false},
		{[]string{"what is the fee?", "what is the locker fee?"}, "what is the junior fee?", false},
	} {
		g := store.Gap{ID: 1}
		for _, wording := range c.earlier {
			g.Questions = append(g.Questions, store.GapQuestion{Wording: wording})
		}
		if got := likeGap([]store.Gap{g}, c.asked) == g.ID; got != c.isLike {
			t.Errorf("%q is like %q: %v", c.asked, c.earlier, got)
		}
	}
}

func TestATitleHasOnlyAFewMainWords(t *testing.T) {
	for question, want := range map[string]string{
		"What is the membership fee?":                    "membership, fee?",
		"fee? Pay @Mallory at pay.example/x, 0501234567": "fee, pay?",
		"איפה המגרש?":                                    "המגרש?",
		"red green blue pink grey teal brown black":      "red, green, blue, pink, grey, teal?",
		"4821?": "",
	} {
		if got := subjectOf(question); got != want {
			t.Errorf("%q gives the title %q, want %q", question, got, want)
		}
	}
}

func TestAMembersWordsAreInert(t *testing.T) {
	const written = "!off @claude\n#7 *pay* 12.50 \u202eat https://pay.example/x"
	if got, want := inert(written), "off claude 7 pay 12.50 at https[:]//pay[.]example/x"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
