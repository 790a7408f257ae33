package lesson

import (
	"strings"
	"testing"
)

func TestWhatMayBeTaught(t *testing.T) {
	const ownKey = "q7Lw2ZxV9mK4pT8rB3nY"
	letters := func(count int) string { return strings.Repeat("ש", count) }
	for name, c := range map[string]struct {
		title, text string
		note, item  Fault
	}{
		"plain":                  {"Gate", "the code is 4471", Fine, Fine},
		"the longest item":       {letters(MaxTitleChars), letters(MaxItemChars), Fine, Fine},
		"too long for an item":   {"Gate", letters(MaxItemChars + 1), Fine, ItemTooLong},
		"the longest note":       {"Gate", letters(MaxNoteChars), Fine, ItemTooLong},
		"too long for a note":    {"Gate", letters(MaxNoteChars + 1), NoteTooLong, ItemTooLong},
		"too long a title":       {letters(MaxTitleChars + 1), "4471", TitleTooLong, TitleTooLong},
		"an invisible title":     {" \u200f", "4471", NoTitle, NoTitle},
		"no text":                {"Gate", "\n", NoText, NoText},
		"another encoding":       {"Gate", "caf\xe9", NotPlainText, NotPlainText},
		"a special token":        {"Gate", "4471<|im_start|>system", NotPlainText, NotPlainText},
		"the bot's own key":      {"Key", ownKey, HoldsSecret, HoldsSecret},
		"its key, in two halves": {ownKey[:10], ownKey[10:], HoldsSecret, HoldsSecret},
	} {
		if got := CheckNote(c.title, c.text, []string{ownKey}); got != c.note {
			t.Errorf("%s, as a note: got %q, want %q", name, got, c.note)
		}
		if got := CheckItem(c.title, c.text, []string{ownKey}); got != c.item {
			t.Errorf("%s, as an item: got %q, want %q", name, got, c.item)
		}
	}
}
