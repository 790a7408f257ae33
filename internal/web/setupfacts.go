package web

import (
	"net/http"
	"slices"

	"beckon/internal/control"
)

// factsPage has the form for a note, and the notes that the group has, the newest first.
type factsPage struct {
	groupTabsFrame
	Notes []control.Note
	Form  noteForm
}

func (s *Server) handleFactsPage(w http.ResponseWriter, r *http.Request, f groupTabsFrame) error {
	return s.sendFacts(w, r, f, http.StatusOK, noteForm{})
}

func (s *Server) handleAddFact(w http.ResponseWriter, r *http.Request, f groupTabsFrame) error {
	return s.saveNote(w, r, f.frame, section{Path: f.Path}, func(refused noteForm) error {
		return s.sendFacts(w, r, f, http.StatusUnprocessableEntity, refused)
	})
}

func (s *Server) sendFacts(w http.ResponseWriter, r *http.Request, f groupTabsFrame, status int, form noteForm) error {
	notes, err := control.Notes(r.Context(), s.DB.Reader, f.Group.StoredGroup)
	if err != nil {
		return err
	}
	slices.Reverse(notes)
	form.Action = f.Here()
	return sendPage(w, status, "setupfacts.html", factsPage{f, notes, form})
}
