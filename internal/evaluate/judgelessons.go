package evaluate

import (
	"fmt"

	"beckon/internal/store"
)

func judgeNotes(wanted Optional[[]Spellings], notes []store.Lesson) []string {
	var texts []string
	for _, note := range notes {
		texts = append(texts, note.Title+": "+note.Text)
	}
	return judgeTexts("notes", wanted, texts)
}

// judgeTexts wants exactly one text for each list of spellings.
func judgeTexts(field string, wanted Optional[[]Spellings], texts []string) []string {
	if !wanted.Given || pairsUp(wanted.Value, texts, Spellings.areIn) {
		return nil
	}
	var expected, found []string
	for _, spellings := range wanted.Value {
		expected = append(expected, spellings.String())
	}
	for _, text := range texts {
		found = append(found, fmt.Sprintf("%q", text))
	}
	return []string{describeMismatch(field, expected, found)}
}
