package web

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"beckon/internal/answer"
	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/model"
	"beckon/internal/setup"
	"beckon/internal/transcript"
)

const (
	// maxAskFormBytes has room for the longest question: a character has up to four bytes, each sent as three.
	maxAskFormBytes = transcript.MaxChars*12 + 1024
	askTimeout      = 10 * time.Minute
)

// Asker answers a question that is never posted. It must keep the model from the web, so that a stolen sign-in gives
// no way to send the history elsewhere.
type Asker interface {
	AskWithoutWeb(ctx context.Context, bot config.Bot, group chat.GroupID, text string) (answer.Unsent, error)
}

// askPage has the form. Only the answer to a POST has a question in it, since none is stored.
type askPage struct {
	frame
	Question string
	// Answer is nil unless Question has been answered.
	Answer *answer.Unsent
	// WhyRemoved takes the place of an earlier answer that the browser must stop showing.
	WhyRemoved string
	// Error is why there is no answer, and IsInvalid means that the question itself is the cause.
	Error     string
	IsInvalid bool

	HasModel bool
	MaxChars int
}

func askTopic() section { return section{Name: "Ask", Path: "/questions/ask"} }

// addressWithAnswer names the answer that the browser shows, so that each refresh checks its sources.
func (p askPage) addressWithAnswer(id string) string {
	return p.topic.Address(p.Group.Key) + "&" + url.Values{"answer": {id}}.Encode()
}

// readAskPage makes the page, and checks the earlier answer that the address names, if any.
func (s *Server) readAskPage(r *http.Request, f frame, topic section) (askPage, error) {
	hasModel := s.Settings.Current().Model.Backend != config.BackendNone
	p := askPage{frame: f.onTopic(topic), HasModel: hasModel, MaxChars: transcript.MaxChars}
	id := r.URL.Query().Get("answer")
	if id == "" {
		return p, nil
	}
	p.Address = p.addressWithAnswer(id)
	sources, found := s.shownAnswers.find(id)
	if !found {
		p.WhyRemoved = "Beckon can no longer check that the messages behind it are still stored."
		return p, nil
	}
	err := sources.Check(r.Context(), s.DB.Reader)
	if errors.Is(err, answer.ErrSourceChanged) {
		p.WhyRemoved = "Something that it repeated has been edited or erased."
		return p, nil
	}
	return p, err
}

func (s *Server) handleAskForm(w http.ResponseWriter, r *http.Request, f frame) error {
	p, err := s.readAskPage(r, f, askTopic())
	if err != nil {
		return err
	}
	return sendPage(w, http.StatusOK, "ask", p)
}

func (s *Server) handleAsk(w http.ResponseWriter, r *http.Request, f frame) error {
	p, err := s.readAskPage(r, f, askTopic())
	if err != nil {
		return err
	}
	if err := s.answerPostedQuestion(w, r, &p); err != nil {
		return err
	}
	return sendPage(w, p.status(), "ask", p)
}

// answerPostedQuestion puts the form's question on the page, with its answer or the reason why there is none.
func (s *Server) answerPostedQuestion(w http.ResponseWriter, r *http.Request, p *askPage) error {
	form, err := readForm(w, r, maxAskFormBytes)
	if err != nil {
		return err
	}
	// A browser counts a line break as one character, and sends it as two.
	p.Question = strings.TrimSpace(strings.ReplaceAll(form.Get("question"), "\r\n", "\n"))
	if err := answer.CheckQuestion(p.Question); err != nil {
		p.IsInvalid = true
		p.Error = "Nothing was asked: " + err.Error() + "."
		return nil
	}
	// Until then the settings name the preset's model, which the owner has not chosen to send the history to.
	if setup.ModelPending.IsSet(s.Home) {
		p.Error = "Nothing was asked, because no model has been chosen yet. Choose one under Set-up."
		return nil
	}
	if !s.asking.TryLock() {
		p.Error = "Another question from the dashboard is being answered. Ask again once that is done."
		return nil
	}
	defer s.asking.Unlock()
	if err := allowSlowRequest(w, askTimeout+stopTimeout); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(r.Context(), askTimeout)
	defer cancel()
	// A listed group with nothing stored yet has a negative ID, and the asker takes zero for no group.
	unsent, err := s.Asker.AskWithoutWeb(ctx, p.Group.Bot, max(p.Group.ID, 0), p.Question)
	if err != nil {
		explanation, isExpected := explainAskFailure(err)
		if !isExpected {
			return err
		}
		p.Error = explanation
		return nil
	}
	p.Answer = &unsent
	p.Address = p.addressWithAnswer(s.shownAnswers.add(unsent.Sources))
	return nil
}

func (p askPage) status() int {
	if p.Error != "" {
		return http.StatusUnprocessableEntity
	}
	return http.StatusOK
}

// explainAskFailure says what went wrong and what to do. It reports false for an error that is only for the log.
func explainAskFailure(err error) (explanation string, isExpected bool) {
	failure, isFromModel := errors.AsType[*model.Error](err)
	switch {
	case isFromModel && failure.Fault == model.FaultBudget:
		return "No answer: " + failure.Detail, true
	case isFromModel:
		return "No answer: " + strings.TrimSuffix(failure.Detail, ".") +
			`. If it happens again, run "beckon doctor" to check the set-up.`, true
	case errors.Is(err, answer.ErrSourceChanged):
		return "No answer: " + err.Error() + ".", true
	case errors.Is(err, context.DeadlineExceeded):
		return "No answer came in " + formatAge(askTimeout) + `. Ask about less, or use "beckon ask".`, true
	}
	return "", false
}
