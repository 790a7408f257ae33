package web

import (
	"net/http"
	"strings"
	"time"

	"beckon/internal/chatexport"
	"beckon/internal/importing"
)

const maxImportAnswerBytes = 1 << 10

// importPage shows the latest import, whichever group it is for, and the form for the next.
type importPage struct {
	groupTabsFrame
	Import importing.Status
	// Zone is the time zone as it was typed.
	Zone   string
	Errors exportErrors
}

// MaxBytes is the limit that the browser checks before it sends a file.
func (importPage) MaxBytes() int { return maxExportBytes }

// MaxMebibytes is the limit that the form states.
func (importPage) MaxMebibytes() int { return maxExportBytes >> 20 }

// TooLarge is what the browser says of a file past the limit.
func (importPage) TooLarge() string { return exportTooLarge }

// AnswerWithin is how long the import waits for an answer.
func (importPage) AnswerWithin() string { return formatAge(importing.AnswerTimeout) }

// GroupTime is the time of day in the group's zone.
func (p importPage) GroupTime() string { return time.Now().In(p.Group.Bot.Location).Format("15:04") }

// ReportLines are those that "beckon import" prints.
func (p importPage) ReportLines() []string { return strings.Split(p.Import.Report.String(), "\n") }

// Failure is why the import failed.
func (p importPage) Failure() string { return asSentence(p.Import.Failure) }

func (s *Server) newImportPage(f groupTabsFrame) importPage {
	p := importPage{groupTabsFrame: f, Import: s.imports.Status()}
	if p.Import.IsUnderWay() {
		p.pollAt(p.Here())
	}
	if p.Import.IsWorking() {
		p.Setup.Onward = "Continue meanwhile"
	}
	return p
}

func (s *Server) handleImportPage(w http.ResponseWriter, _ *http.Request, f groupTabsFrame) error {
	return sendPage(w, http.StatusOK, "setupimport.html", s.newImportPage(f))
}

func (s *Server) handleStartImport(w http.ResponseWriter, r *http.Request, f groupTabsFrame) error {
	if s.imports.Status().IsUnderWay() {
		return refusal{http.StatusConflict, asSentence(importing.ErrBusy)}
	}
	if err := allowSlowRequest(w, exportUploadTimeout); err != nil {
		return err
	}
	form := s.readExportForm(w, r, f.Group.Bot.Location)
	if form.errors != (exportErrors{}) {
		p := s.newImportPage(f)
		p.Zone = form.typedZone
		p.Errors = form.errors
		return sendPage(w, http.StatusUnprocessableEntity, "setupimport.html", p)
	}
	err := s.imports.Start(importing.Job{
		Upload: form.upload, Group: f.Group.Group, Zone: form.zone,
		DB: s.DB, Log: s.Log, Lock: s.LockImport, FinishErasing: s.Tidy,
	})
	if err != nil {
		form.upload.Discard()
		return refusal{http.StatusConflict, asSentence(err)}
	}
	http.Redirect(w, r, f.Here(), http.StatusSeeOther)
	return nil
}

// handleImportAnswer takes an answer to the import's question, or the wish to stop it. One that comes too late
// changes nothing, and the page then shows how the import stands.
func (s *Server) handleImportAnswer(w http.ResponseWriter, r *http.Request, f frame) error {
	form, err := readForm(w, r, maxImportAnswerBytes)
	if err != nil {
		return err
	}
	id := form.Get("import")
	switch {
	case form.Has("order"):
		s.imports.ChooseOrder(id, chatexport.DateOrder(form.Get("order")))
	case form.Has("is-this-chat"):
		s.imports.ConfirmChat(id)
	case form.Has("stop"):
		s.imports.Stop(id)
	}
	http.Redirect(w, r, f.Address, http.StatusSeeOther)
	return nil
}
