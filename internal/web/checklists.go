package web

import (
	"net/http"
	"slices"
	"strings"

	"beckon/internal/checklist"
	"beckon/internal/control"
	"beckon/internal/store"
)

// listsPage shows the lists, and the form that starts one.
type listsPage struct {
	teachingFrame
	Lists   []listView
	NewList itemsForm
}

type listView struct {
	control.List
	Form itemsForm
}

// itemsForm is some items as they were typed, one on each line, with the reason why they were refused.
type itemsForm struct {
	Title, Items string
	// StartsList means that it is the form for a new list.
	StartsList bool
	Errors     formErrors
}

func (s *Server) handleLists(w http.ResponseWriter, r *http.Request, f frame) error {
	return s.sendLists(w, r, f, http.StatusOK, itemsForm{StartsList: true})
}

func (s *Server) sendLists(w http.ResponseWriter, r *http.Request, f frame, status int, typed itemsForm) error {
	lists, err := control.Lists(r.Context(), s.DB.Reader, f.Group.StoredGroup)
	if err != nil {
		return err
	}
	p := listsPage{teachingFrame: newTeachingFrame(f, listsTopic())}
	for _, list := range lists {
		p.Lists = append(p.Lists, listView{List: list})
	}
	place := slices.IndexFunc(lists, func(l control.List) bool { return checklist.SameTitle(l.Title, typed.Title) })
	// Items for a list that has been emptied meanwhile would start it again.
	if typed.StartsList || place < 0 {
		p.NewList = typed
	} else {
		p.Lists[place].Form = typed
	}
	return sendPage(w, status, "checklists.html", p)
}

func (s *Server) handleAddItems(w http.ResponseWriter, r *http.Request, f frame) error {
	form, err := readForm(w, r, maxTeachingFormBytes)
	if err != nil {
		return err
	}
	typed := itemsForm{Title: form.Get("title"), Items: readLines(form.Get("items")), StartsList: form.Has("new")}
	secrets := s.Library().Secrets
	err = s.commitChange(r, func(tx *store.Tx) error {
		items := strings.Split(typed.Items, "\n")
		return control.AddItems(r.Context(), tx, f.Group.StoredGroup, typed.Title, items, secrets)
	})
	if reasons, isRefused := formErrorsOf(err); isRefused {
		typed.Errors = reasons
		return s.sendLists(w, r, f, http.StatusUnprocessableEntity, typed)
	}
	if err != nil {
		return err
	}
	http.Redirect(w, r, listsTopic().Address(f.Group.Key), http.StatusSeeOther)
	return nil
}

func (s *Server) handleRemoveItems(w http.ResponseWriter, r *http.Request, f frame) error {
	form, err := readForm(w, r, maxTeachingFormBytes)
	if err != nil {
		return err
	}
	if !form.Has("id") {
		return refusal{http.StatusBadRequest, "Tick the items that you want to remove."}
	}
	err = s.commitChange(r, func(tx *store.Tx) error {
		return control.RemoveItems(r.Context(), tx, f.Group.StoredGroup, readIDs(form["id"]))
	})
	if err != nil {
		return err
	}
	http.Redirect(w, r, listsTopic().Address(f.Group.Key), http.StatusSeeOther)
	return nil
}
