package web

import (
	"errors"
	"net/http"
	"slices"
	"strconv"

	"beckon/internal/control"
	"beckon/internal/lesson"
	"beckon/internal/store"
)

// notesPage shows the notes, the newest first, and the form that adds one.
type notesPage struct {
	teachingFrame
	Notes []control.Note
	// At is the note that has the focus.
	At   int64
	Form noteForm
}

// noteEditPage has the form for one note.
type noteEditPage struct {
	teachingFrame
	Form noteForm
	// IsGone means that the address names no note of the group.
	IsGone bool
}

// noteForm is a note as it was typed, with anything that kept it from being saved.
type noteForm struct {
	control.NoteEdit
	// Action is the address that the form is sent to.
	Action string
	Errors formErrors
	// InTheWay are the stored notes that sending the form again will replace.
	InTheWay []control.Note
}

// MaxTitleChars is the limit that the form states.
func (noteForm) MaxTitleChars() int { return lesson.MaxTitleChars }

// MaxTextChars is the limit that the form states.
func (noteForm) MaxTextChars() int { return lesson.MaxNoteChars }

func noteEditor() section { return section{"Edit a note", "/teaching/notes/edit"} }

func (s *Server) handleNotes(w http.ResponseWriter, r *http.Request, f frame) error {
	return s.sendNotes(w, r, f, http.StatusOK, noteForm{})
}

func (s *Server) sendNotes(w http.ResponseWriter, r *http.Request, f frame, status int, form noteForm) error {
	notes, err := control.Notes(r.Context(), s.DB.Reader, f.Group.StoredGroup)
	if err != nil {
		return err
	}
	slices.Reverse(notes)
	form.Action = notesTopic().Address(f.Group.Key)
	p := notesPage{newTeachingFrame(f, notesTopic()), notes, readID(r.URL.Query().Get("at")), form}
	return sendPage(w, status, "notes.html", p)
}

func (s *Server) handleNoteEditor(w http.ResponseWriter, r *http.Request, f frame) error {
	notes, err := control.Notes(r.Context(), s.DB.Reader, f.Group.StoredGroup)
	if err != nil {
		return err
	}
	id := readID(r.URL.Query().Get("id"))
	place := slices.IndexFunc(notes, func(n control.Note) bool { return n.ID == id })
	if place < 0 {
		p := newNoteEditPage(f, noteForm{NoteEdit: control.NoteEdit{ID: id}})
		p.IsGone = true
		return sendPage(w, http.StatusOK, "noteedit.html", p)
	}
	stored := notes[place]
	edit := control.NoteEdit{ID: id, OldTitle: stored.Title, Title: stored.Title, Text: stored.Text}
	return sendPage(w, http.StatusOK, "noteedit.html", newNoteEditPage(f, noteForm{NoteEdit: edit}))
}

func newNoteEditPage(f frame, form noteForm) noteEditPage {
	form.Action = noteEditor().Address(f.Group.Key)
	p := noteEditPage{teachingFrame: newTeachingFrame(f, notesTopic()), Form: form}
	p.Title = noteEditor().Name
	p.Address = form.Action + "&id=" + strconv.FormatInt(form.ID, 10)
	return p
}

func (s *Server) handleAddNote(w http.ResponseWriter, r *http.Request, f frame) error {
	return s.saveNote(w, r, f, notesTopic(), func(refused noteForm) error {
		return s.sendNotes(w, r, f, http.StatusUnprocessableEntity, refused)
	})
}

func (s *Server) handleEditNote(w http.ResponseWriter, r *http.Request, f frame) error {
	return s.saveNote(w, r, f, notesTopic(), func(refused noteForm) error {
		return sendPage(w, http.StatusUnprocessableEntity, "noteedit.html", newNoteEditPage(f, refused))
	})
}

// saveNote saves the posted note and opens a page of notes at it, or else calls sendRefused.
func (s *Server) saveNote(
	w http.ResponseWriter, r *http.Request, f frame, next section, sendRefused func(noteForm) error,
) error {
	form, err := readForm(w, r, maxTeachingFormBytes)
	if err != nil {
		return err
	}
	edit := control.NoteEdit{
		ID: readID(form.Get("id")), OldTitle: form.Get("old-title"), MayReplace: readIDs(form["replace"]),
		Title: form.Get("title"), Text: readLines(form.Get("text")),
	}
	secrets := s.Library().Secrets
	var saved control.Note
	err = s.commitChange(r, func(tx *store.Tx) (err error) {
		saved, err = control.SaveNote(r.Context(), tx, f.Group.StoredGroup, edit, secrets)
		return err
	})
	if refused, isRefused := refusedNoteForm(edit, err); isRefused {
		return sendRefused(refused)
	}
	if err != nil {
		return err
	}
	http.Redirect(w, r, addressAt(next, f.Group.Key, saved.ID), http.StatusSeeOther)
	return nil
}

// refusedNoteForm reports false for an error that is not about the note.
func refusedNoteForm(edit control.NoteEdit, err error) (noteForm, bool) {
	form := noteForm{NoteEdit: edit}
	if taken, isTaken := errors.AsType[control.TitleTaken](err); isTaken {
		form.InTheWay = taken.By
		form.Errors.Title = "Another note has this title. Change the title, or replace that note."
		return form, true
	}
	changed, hasChanged := errors.AsType[control.NoteChanged](err)
	if !hasChanged {
		reasons, isBadInput := formErrorsOf(err)
		form.Errors = reasons
		return form, isBadInput
	}
	// The owner now sees how the note stands, so the next sending is an edit of that.
	form.ID = changed.Current.ID
	if changed.Current.ID == 0 {
		form.Errors.Text = "This note was removed or renamed meanwhile. Save again to add yours as a new one."
		return form, true
	}
	form.InTheWay = []control.Note{changed.Current}
	form.Errors.Text = "This note changed while you were editing, so yours wasn't saved."
	return form, true
}

func (s *Server) handleRemoveNote(w http.ResponseWriter, r *http.Request, f frame) error {
	form, err := readForm(w, r, maxTeachingFormBytes)
	if err != nil {
		return err
	}
	var found bool
	err = s.commitChange(r, func(tx *store.Tx) (err error) {
		_, found, err = control.RemoveNote(r.Context(), tx, readID(form.Get("id")), f.Group.StoredGroup)
		return err
	})
	if err != nil {
		return err
	}
	if !found {
		return refusal{http.StatusNotFound, "That note has already been removed or replaced."}
	}
	http.Redirect(w, r, notesTopic().Address(f.Group.Key), http.StatusSeeOther)
	return nil
}
