package web

import (
	"errors"
	"io"
	"net/http"
	"slices"
	"time"

	"beckon/internal/control"
	"beckon/internal/document"
	"beckon/internal/library"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

const (
	// maxUploadBytes leaves room for the form's own lines around the largest file.
	maxUploadBytes = document.MaxBytes + 16<<10
	uploadTimeout  = 10 * time.Minute
)

// errNoFile is an upload that is no form, has no file or was cut short.
var errNoFile = errors.New("no whole file arrived; choose one, and send it again")

// documentsPage shows the documents, the newest first, and the form that adds one.
type documentsPage struct {
	teachingFrame
	Documents []control.Document
	// At is the document that has the focus, and HasReplaced means that it took the place of an earlier version.
	At          int64
	HasReplaced bool
	// Error is why an upload was refused.
	Error string
}

// MaxBytes is the limit that the browser checks before it sends a file.
func (documentsPage) MaxBytes() int { return document.MaxBytes }

// MaxMebibytes is the limit that the form states.
func (documentsPage) MaxMebibytes() int { return document.MaxBytes >> 20 }

// TooLarge is what the browser says of a file past the limit.
func (documentsPage) TooLarge() string { return asSentence(document.ErrTooManyBytes) }

func (s *Server) handleDocuments(w http.ResponseWriter, r *http.Request, f frame) error {
	p, err := s.readDocumentsPage(r, f)
	if err != nil {
		return err
	}
	query := r.URL.Query()
	p.At = readID(query.Get("at"))
	p.HasReplaced = query.Has("replaced")
	p.Address = f.Address
	return sendPage(w, http.StatusOK, "documents.html", p)
}

func (s *Server) readDocumentsPage(r *http.Request, f frame) (documentsPage, error) {
	documents, err := control.Documents(r.Context(), s.DB.Reader, f.Group.StoredGroup)
	if err != nil {
		return documentsPage{}, err
	}
	slices.Reverse(documents)
	return documentsPage{teachingFrame: newTeachingFrame(f, documentsTopic()), Documents: documents}, nil
}

func (s *Server) handleAddDocument(w http.ResponseWriter, r *http.Request, f frame) error {
	if err := allowSlowRequest(w, uploadTimeout); err != nil {
		return err
	}
	file, err := readUpload(w, r)
	if err != nil {
		return s.refuseUpload(w, r, f, err)
	}
	added, replaced, err := control.AddDocument(r.Context(), s.Library(), f.Group.StoredGroup, file)
	if isFaultOfFile := library.Explain(err, phrase.English()) != ""; isFaultOfFile {
		return s.refuseUpload(w, r, f, err)
	}
	if err != nil {
		return err
	}
	if err := s.finishChange(r); err != nil {
		return err
	}
	address := addressAt(documentsTopic(), f.Group.Key, added.ID)
	if replaced != "" {
		address += "&replaced=1"
	}
	http.Redirect(w, r, address, http.StatusSeeOther)
	return nil
}

// readUpload reads a form's only field, which is a file. It reads it into memory, because ParseMultipartForm would
// leave a copy in the temporary folder. The owner may read any error.
func readUpload(w http.ResponseWriter, r *http.Request) (library.File, error) {
	if r.ContentLength > maxUploadBytes {
		return library.File{}, document.ErrTooManyBytes
	}
	r.Body = http.MaxBytesReader(w, r.Body, maxUploadBytes)
	parts, err := r.MultipartReader()
	if err != nil {
		return library.File{}, errNoFile
	}
	part, err := parts.NextPart()
	if err != nil {
		return library.File{}, errNoFile
	}
	if part.FileName() == "" {
		return library.File{}, errNoFile
	}
	data, err := io.ReadAll(part)
	if _, isTooLarge := errors.AsType[*http.MaxBytesError](err); isTooLarge {
		return library.File{}, document.ErrTooManyBytes
	}
	if err != nil {
		return library.File{}, errNoFile
	}
	return library.File{Name: part.FileName(), Data: data}, nil
}

func (s *Server) refuseUpload(w http.ResponseWriter, r *http.Request, f frame, reason error) error {
	p, err := s.readDocumentsPage(r, f)
	if err != nil {
		return err
	}
	p.Error = asSentence(reason)
	return sendPage(w, http.StatusUnprocessableEntity, "documents.html", p)
}

func (s *Server) handleRemoveDocument(w http.ResponseWriter, r *http.Request, f frame) error {
	form, err := readForm(w, r, maxTeachingFormBytes)
	if err != nil {
		return err
	}
	var found bool
	err = s.commitChange(r, func(tx *store.Tx) (err error) {
		_, found, err = control.RemoveDocument(r.Context(), tx, readID(form.Get("id")), f.Group.StoredGroup)
		return err
	})
	if err != nil {
		return err
	}
	if !found {
		return refusal{http.StatusNotFound, "That document has already been removed or replaced."}
	}
	http.Redirect(w, r, documentsTopic().Address(f.Group.Key), http.StatusSeeOther)
	return nil
}
