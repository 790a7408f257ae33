package answer

import (
	"cmp"
	"slices"

	"beckon/internal/note"
	"beckon/internal/store"
	"beckon/internal/tool"
)

const (
	// noteTokens bounds the notes in a prompt.
	noteTokens = 6000
)

// addNotes shows the notes in at most a third of the budget: all of them if they fit, and otherwise those that best
// match the question. They stand oldest first, so that the prompt's start stays the same for a provider's cache.
func (b *promptBuilder) addNotes(notes []store.Lesson, question string) {
	if len(notes) == 0 {
		return
	}
	allowed := max(0, min(b.budget/3, noteTokens))
	left := allowed
	var shown []store.Lesson
	lines := map[int64]string{}
	for _, n := range note.ByUsefulness(notes, question) {
		// Only a note that is too long for the whole share is cut. One token is for the line break.
		line := b.lines.Note(n, min(tool.NoteTokens, int(allowed)-1))
		if left.Take(line) {
			shown = append(shown, n)
			lines[n.ID] = line
		}
	}
	slices.SortFunc(shown, func(a, b store.Lesson) int { return cmp.Compare(a.ID, b.ID) })
	for _, n := range shown {
		b.data.Notes = append(b.data.Notes, lines[n.ID])
	}
	b.lessons = append(b.lessons, shown...)
	b.data.MoreNotes = len(notes) - len(shown)
	b.budget -= allowed - left
}
