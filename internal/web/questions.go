package web

import (
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"beckon/internal/control"
	"beckon/internal/store"
)

func questionsSection() section { return section{Name: "Questions", Path: "/questions"} }

// questionsPage is one page of the calls to the bot.
type questionsPage struct {
	frame
	control.QuestionPage
	Filter store.CallFilter
}

func (s *Server) handleQuestions(w http.ResponseWriter, r *http.Request, f frame) error {
	query, err := readQuestionQuery(r.URL.Query())
	if err != nil {
		return err
	}
	found, err := control.ReadQuestions(r.Context(), s.DB.Reader, f.Group.StoredGroup, query)
	if err != nil {
		return err
	}
	return sendPage(w, http.StatusOK, "questions", questionsPage{frame: f, QuestionPage: found, Filter: query.Filter})
}

func readQuestionQuery(fields url.Values) (control.QuestionQuery, error) {
	filter := store.CallFilter(fields.Get("show"))
	if filter != store.AllCalls && filter != store.AnsweredCalls && filter != store.UnansweredCalls {
		return control.QuestionQuery{}, refusal{http.StatusBadRequest, `"show" must be "answered" or "unanswered".`}
	}
	before, err := parseDecisionPosition(fields.Get("before"))
	if err != nil {
		return control.QuestionQuery{}, err
	}
	after, err := parseDecisionPosition(fields.Get("after"))
	if err != nil {
		return control.QuestionQuery{}, err
	}
	return control.QuestionQuery{Filter: filter, Before: before, After: after}, nil
}

// parseDecisionPosition reads what addressBeyond writes. An empty text gives the zero position.
func parseDecisionPosition(text string) (store.DecisionPosition, error) {
	if text == "" {
		return store.DecisionPosition{}, nil
	}
	unreadable := refusal{http.StatusBadRequest, "That place among the questions can't be read."}
	timeText, idText, _ := strings.Cut(text, "-")
	milliseconds, err := strconv.ParseInt(timeText, 10, 64)
	if err != nil {
		return store.DecisionPosition{}, unreadable
	}
	id, err := strconv.ParseInt(idText, 10, 64)
	if err != nil {
		return store.DecisionPosition{}, unreadable
	}
	return store.DecisionPosition{Time: time.UnixMilli(milliseconds), ID: store.DecisionID(id)}, nil
}

// NewerAddress opens the page of the questions that came after these.
func (p questionsPage) NewerAddress() string { return p.addressBeyond("after", p.Questions[0]) }

// OlderAddress opens the page of the questions that came before these.
func (p questionsPage) OlderAddress() string {
	return p.addressBeyond("before", p.Questions[len(p.Questions)-1])
}

func (p questionsPage) addressBeyond(side string, question control.Question) string {
	position := fmt.Sprintf("%d-%d", question.Position.Time.UnixMilli(), question.Position.ID)
	fields := url.Values{"group": {p.Group.Key}, side: {position}}
	if p.Filter != store.AllCalls {
		fields.Set("show", string(p.Filter))
	}
	return p.Section.Path + "?" + fields.Encode()
}
