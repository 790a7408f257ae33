package web

import (
	"errors"
	"net/http"

	"beckon/internal/control"
	"beckon/internal/gap"
	"beckon/internal/store"
)

// gapsPage shows the open gaps, the most asked first.
type gapsPage struct {
	teachingFrame
	Gaps []gapView
}

type gapView struct {
	control.Gap
	Answer gapAnswer
}

// gapAnswer is an answer as it was typed, with the reason why it was refused.
type gapAnswer struct {
	Gap         int64
	Text, Error string
}

func (s *Server) handleGaps(w http.ResponseWriter, r *http.Request, f frame) error {
	return s.sendGaps(w, r, f, http.StatusOK, gapAnswer{})
}

func (s *Server) sendGaps(w http.ResponseWriter, r *http.Request, f frame, status int, refused gapAnswer) error {
	gaps, err := control.Gaps(r.Context(), s.DB.Reader, f.Group.StoredGroup)
	if err != nil {
		return err
	}
	p := gapsPage{teachingFrame: newTeachingFrame(f, gapsTopic())}
	for _, open := range gaps {
		shown := gapView{Gap: open}
		if open.ID == refused.Gap {
			shown.Answer = refused
		}
		p.Gaps = append(p.Gaps, shown)
	}
	return sendPage(w, status, "gaps.html", p)
}

func (s *Server) handleAnswerGap(w http.ResponseWriter, r *http.Request, f frame) error {
	form, err := readForm(w, r, maxTeachingFormBytes)
	if err != nil {
		return err
	}
	answer := gapAnswer{Gap: readID(form.Get("id")), Text: readLines(form.Get("text"))}
	secrets := s.Library().Secrets
	err = s.commitChange(r, func(tx *store.Tx) error {
		_, err := control.AnswerGap(r.Context(), tx, answer.Gap, answer.Text, secrets, f.Group.StoredGroup)
		return err
	})
	if notSaved, isRefused := errors.AsType[gap.NotSaved](err); isRefused {
		answer.Error = asSentence(notSaved)
		return s.sendGaps(w, r, f, http.StatusUnprocessableEntity, answer)
	}
	if errors.Is(err, control.ErrNoSuchGap) {
		return refusal{http.StatusNotFound, "That gap is no longer open. You can add your answer under Notes."}
	}
	if err != nil {
		return err
	}
	http.Redirect(w, r, gapsTopic().Address(f.Group.Key), http.StatusSeeOther)
	return nil
}

func (s *Server) handleDismissGap(w http.ResponseWriter, r *http.Request, f frame) error {
	form, err := readForm(w, r, maxTeachingFormBytes)
	if err != nil {
		return err
	}
	err = s.commitChange(r, func(tx *store.Tx) error {
		return control.DismissGap(r.Context(), tx, readID(form.Get("id")), f.Group.StoredGroup)
	})
	if errors.Is(err, control.ErrNoSuchGap) {
		return refusal{http.StatusNotFound, "That gap is no longer open."}
	}
	if err != nil {
		return err
	}
	http.Redirect(w, r, gapsTopic().Address(f.Group.Key), http.StatusSeeOther)
	return nil
}
