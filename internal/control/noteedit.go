package control

import (
	"context"
	"slices"
	"strings"

	"beckon/internal/lesson"
	"beckon/internal/store"
	"beckon/internal/terms"
)

// NoteEdit is a note as an owner wants it, with what they had in view when they wrote it.
type NoteEdit struct {
	Title, Text string
	// ID and OldTitle are those of the note that is edited. They are zero for a new note.
	ID       int64
	OldTitle string
	// MayReplace are the notes that the owner has agreed to replace, if they have the same title.
	MayReplace []int64
}

// NoteChanged is the error for an edit of a note that has been replaced or removed meanwhile.
type NoteChanged struct {
	// Current is the note that has its title now, or zero.
	Current Note
}

func (NoteChanged) Error() string { return "the note has changed meanwhile" }

// TitleTaken is the error for a note that would replace others which the owner hasn't agreed to replace.
type TitleTaken struct{ By []Note }

func (TitleTaken) Error() string { return "another note has that title" }

// SaveNote is AddNote that replaces nothing which the owner hasn't seen. Saving the same again changes nothing.
func SaveNote(ctx context.Context, tx *store.Tx, group StoredGroup, edit NoteEdit, secrets []string) (Note, error) {
	notes, err := tx.Lessons(ctx, group.ID, store.LessonNote)
	if err != nil {
		return Note{}, err
	}
	place := slices.IndexFunc(notes, func(n store.Lesson) bool { return n.ID == edit.ID })
	if same := slices.IndexFunc(notes, edit.isSavedAs); same >= 0 && (place < 0 || place == same) {
		return group.note(notes[same]), nil
	}
	if edit.ID != 0 && place < 0 {
		return Note{}, group.noteChanged(notes, edit.OldTitle)
	}
	var namesakes []Note
	for _, n := range notes {
		if n.ID != edit.ID && n.HasTitle(edit.Title) {
			namesakes = append(namesakes, group.note(n))
		}
	}
	if slices.ContainsFunc(namesakes, func(n Note) bool { return !slices.Contains(edit.MayReplace, n.ID) }) {
		return Note{}, TitleTaken{By: namesakes}
	}
	var edited store.Lesson
	if place >= 0 {
		edited = notes[place]
	}
	saved, _, err := addNoteInPlaceOf(ctx, tx, group, edited, edit.Title, edit.Text, secrets)
	return saved, err
}

func (e NoteEdit) isSavedAs(n store.Lesson) bool {
	return n.ByOrganiser && n.Title == lesson.OneLine(e.Title) && n.Text == strings.TrimSpace(e.Text)
}

func (g StoredGroup) noteChanged(notes []store.Lesson, title string) NoteChanged {
	place := slices.IndexFunc(notes, func(n store.Lesson) bool { return n.HasTitle(title) })
	if place < 0 {
		return NoteChanged{}
	}
	return NoteChanged{Current: g.note(notes[place])}
}

// sharesWords reports whether two texts have a main word in common.
func sharesWords(a, b string) bool {
	inA := terms.Strict(a)
	return slices.ContainsFunc(terms.Strict(b), func(term string) bool { return slices.Contains(inA, term) })
}
