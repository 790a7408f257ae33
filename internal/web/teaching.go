package web

import (
	"errors"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"beckon/internal/control"
	"beckon/internal/store"
)

// maxTeachingFormBytes holds the fullest list, in any script.
const maxTeachingFormBytes = 256 << 10

func teachingSection() section { return section{"Teaching", "/teaching"} }

// The pages of the section. Its own address shows the gaps.
func gapsTopic() section      { return section{"Gaps", teachingSection().Path} }
func notesTopic() section     { return section{"Notes", "/teaching/notes"} }
func listsTopic() section     { return section{"Lists", "/teaching/lists"} }
func documentsTopic() section { return section{"Documents", "/teaching/documents"} }

// teachingFrame is the frame with the row of the section's pages.
type teachingFrame struct {
	frame
	Topics []section
	Topic  section
}

func newTeachingFrame(f frame, topic section) teachingFrame {
	topics := []section{gapsTopic(), notesTopic(), listsTopic(), documentsTopic()}
	return teachingFrame{frame: f.onTopic(topic), Topics: topics, Topic: topic}
}

// formErrors say why a form was refused, by the field that each is shown beside.
type formErrors struct{ Title, Text, Time string }

// formErrorsOf reports false for an error that is not about what the owner typed.
func formErrorsOf(err error) (formErrors, bool) {
	bad, isBadInput := errors.AsType[control.BadInput](err)
	if !isBadInput {
		return formErrors{}, false
	}
	reason := asSentence(err)
	switch bad.Input {
	case control.InputTitle:
		return formErrors{Title: reason}, true
	case control.InputTime:
		return formErrors{Time: reason}, true
	default:
		return formErrors{Text: reason}, true
	}
}

// readID reads the number of something stored. A field that is missing or is no number gives 0, which nothing has.
func readID(field string) int64 {
	id, err := strconv.ParseInt(field, 10, 64)
	if err != nil {
		return 0
	}
	return id
}

func readIDs(fields []string) []int64 {
	ids := make([]int64, len(fields))
	for i, field := range fields {
		ids[i] = readID(field)
	}
	return ids
}

// readLines reads a text area, whose lines a browser may end with a carriage return too.
func readLines(field string) string { return strings.ReplaceAll(field, "\r\n", "\n") }

// addressAt opens a page with the focus on one of its entries.
func addressAt(page section, group string, id int64) string {
	return page.Address(group) + "&" + url.Values{"at": {strconv.FormatInt(id, 10)}}.Encode()
}

// commitChange makes an owner's change in one transaction, and then calls finishChange.
func (s *Server) commitChange(r *http.Request, change func(*store.Tx) error) error {
	if err := s.DB.Write(r.Context(), change); err != nil {
		return err
	}
	return s.finishChange(r)
}

// finishChange wakes the bot's workers after a change. If no bot runs, it scrubs what the change has erased.
func (s *Server) finishChange(r *http.Request) error {
	s.Log.Info("changed from the dashboard", "route", r.Pattern)
	running, err := s.Running()
	if err != nil {
		return err
	}
	if !running {
		return s.Tidy(r.Context())
	}
	s.WakeWorkers()
	return nil
}
