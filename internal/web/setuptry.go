package web

import (
	"net/http"

	"beckon/internal/setup"
)

// tryPage has the form for a question that is never posted, and the ways on from the set-up.
type tryPage struct {
	groupTabsFrame
	Ask askPage
	// FirstQuestion is what to type in the group. It is empty if the bot posts no answers there.
	FirstQuestion string
}

func (s *Server) readTryPage(r *http.Request, f groupTabsFrame) (tryPage, error) {
	ask, err := s.readAskPage(r, f.frame, section{Name: f.Title, Path: f.Path})
	if err != nil {
		return tryPage{}, err
	}
	return tryPage{groupTabsFrame: f, Ask: ask, FirstQuestion: setup.FirstQuestion(f.Group.Bot)}, nil
}

// send gives the page the address of its answer, so that a refresh checks that answer's sources.
func (p tryPage) send(w http.ResponseWriter) error {
	p.Address = p.Ask.Address
	return sendPage(w, p.Ask.status(), "setuptry.html", p)
}

func (s *Server) handleTryPage(w http.ResponseWriter, r *http.Request, f groupTabsFrame) error {
	p, err := s.readTryPage(r, f)
	if err != nil {
		return err
	}
	return p.send(w)
}

func (s *Server) handleTry(w http.ResponseWriter, r *http.Request, f groupTabsFrame) error {
	if !f.Setup.Progress.IsReady() {
		return refusal{http.StatusConflict, "Nothing was asked. Finish the earlier steps first."}
	}
	p, err := s.readTryPage(r, f)
	if err != nil {
		return err
	}
	if err := s.answerPostedQuestion(w, r, &p.Ask); err != nil {
		return err
	}
	return p.send(w)
}
