package tool

import (
	"context"
	"slices"
	"strings"

	"beckon/internal/note"
	"beckon/internal/store"
)

const (
	// NoteTokens bounds the line of one note. It is enough for the longest in ordinary writing.
	NoteTokens    = 2000
	notesPerQuery = 3
)

// searchNotes returns the part of a search's result that has the best notes which the model hasn't been shown. They
// take at most a third of the result's room. It is empty if there are none.
func (s *Session) searchNotes(ctx context.Context, queries []string) (string, error) {
	notes, err := s.History.DB.Lessons(ctx, s.History.Group, store.LessonNote)
	if err != nil {
		return "", err
	}
	room := s.roomForResult() / 3
	var lines []string
	for _, query := range queries {
		hits := note.Search(notes, query)
		for _, hit := range hits[:min(len(hits), notesPerQuery)] {
			if slices.ContainsFunc(s.Lessons, func(shown store.Lesson) bool { return shown.ID == hit.ID }) {
				continue
			}
			if line := s.Lines.Note(hit, NoteTokens); room.Take(line) {
				s.Lessons = append(s.Lessons, hit)
				lines = append(lines, line)
			}
		}
	}
	if len(lines) == 0 {
		return "", nil
	}
	return "Notes that match, and that you haven't seen:\n" + strings.Join(lines, "\n"), nil
}
