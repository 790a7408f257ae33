package gap

import (
	"slices"
	"strings"
	"testing"
	"unicode"
)

func FuzzAReplyGoesToListedGapsAndKeepsItsLetters(f *testing.F) {
	for _, text := range []string{"#3 at 8:30\n7: no", "3:ja\nand more", "\u200f#٧ نعم", "20", "#3\n#3 x", "plain"} {
		f.Add(text, false)
		f.Add(text, true)
	}
	lettersOf := func(text string) string {
		return strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !unicode.IsLetter(r) }), "")
	}
	f.Fuzz(func(t *testing.T, text string, isOneListed bool) {
		unanswered := []int64{3, 7, 20}
		if isOneListed {
			unanswered = unanswered[:1]
		}
		parts, isRead := ReadReply(text, unanswered)
		if !isRead {
			return
		}
		var letters string
		for _, part := range parts {
			place := slices.Index(unanswered, part.Number)
			if place < 0 || part.Text == "" {
				t.Fatalf("%q gave %+v", text, parts)
			}
			unanswered = slices.Delete(unanswered, place, place+1)
			letters += lettersOf(part.Text)
		}
		if letters != lettersOf(text) {
			t.Errorf("%q gave %+v, which has other letters", text, parts)
		}
	})
}
