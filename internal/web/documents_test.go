package web_test

import (
	"bytes"
	"io"
	"mime/multipart"
	"net/http"
	"path/filepath"
	"strings"
	"testing"

	"beckon/internal/answer"
	"beckon/internal/config"
	"beckon/internal/docreader"
	"beckon/internal/document"
	"beckon/internal/infer"
	"beckon/internal/library"
	"beckon/internal/modeltest"
	"beckon/internal/programtest"
	"beckon/internal/store"
)

// uploadRequest also returns the part of the body that is still unread.
func (s *teachingSite) uploadRequest(name, content string) (*http.Request, *bytes.Buffer) {
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	file, err := form.CreateFormFile("file", name)
	must(s.t, err)
	_, err = io.WriteString(file, content)
	must(s.t, err)
	must(s.t, form.Close())
	r := s.formRequest("/teaching/documents", nil)
	r.Header.Set("Content-Type", form.FormDataContentType())
	r.Body = io.NopCloser(&body)
	r.ContentLength = int64(body.Len())
	return r, &body
}

func TestADocumentIsAddedReplacedAndRemoved(t *testing.T) {
	t.Parallel()
	s := newTeachingSite(t)
	s.importsChoir()
	first, _ := s.uploadRequest("Rules.txt", "No dogs.")
	lacks(t, s.follows(first), "It replaces the earlier version")
	second, _ := s.uploadRequest("Rules v2.txt", "No cats.")
	contains(t, s.follows(second), "It replaces the earlier version")
	s.hasLessons(store.LessonDocument, "Rules v2.txt: ")

	s.expect(s.formRequest("/teaching/documents/remove?group=Choir", formWithID(2)), http.StatusNotFound)
	contains(t, s.accepts("/teaching/documents/remove", formWithID(2)), "No documents yet")
}

func TestAPDFWithAHebrewNameIsRead(t *testing.T) {
	t.Parallel()
	program := programtest.Find(t, "pdftotext", document.InstallPDFReader)
	s := newTeachingSite(t)
	s.Library = func() library.Library {
		return library.Library{DB: s.DB, Reader: docreader.Reader{Environ: []string{"PATH=" + filepath.Dir(program)}}}
	}
	const name = "תקנון הבריכה – été 🏊.pdf"
	upload, _ := s.uploadRequest(name, string(modeltest.TextPDF("No dogs in the pool.", "The gate closes at nine.")))
	contains(t, s.follows(upload), name, "2 pages")

	s.Asker = &answer.Answerer{DB: s.DB, Recall: s.Recall, Infer: &infer.Caller{DB: s.DB, Settings: s.Settings}}
	must(t, config.Set(s.Home, "model.backend", "none"))
	answered := s.expect(s.askRequest("when does the gate close?"), http.StatusOK)
	contains(t, answered, "The gate closes at nine.")

	damaged, _ := s.uploadRequest("שבור.pdf", "%PDF-1.4 and nothing more")
	contains(t, mainOf(s.expect(damaged, http.StatusUnprocessableEntity)), `aria-invalid="true"`)
	s.hasLessons(store.LessonDocument, name+": ")

	s.accepts("/teaching/documents/remove", formWithID(1))
	contains(t, s.shows(refreshAddressOf(answered)), "The answer was removed")
}

func TestARefusedFileIsExplainedBesideItsField(t *testing.T) {
	s := newTeachingSite(t)
	// An upload that needed the temporary folder would fail for another reason.
	t.Setenv("TMPDIR", filepath.Join(t.TempDir(), "missing"))
	for _, c := range []struct{ name, content, reason string }{
		{"", "", "No whole file arrived"},
		{"empty.txt", "", "the file has no text"},
		{"keys.txt", "use " + ownKey, "credential"},
		{"old.rtf", `{\rtf` + strings.Repeat(" ", document.MaxBytes-5), "only text, Markdown"},
		{"large.txt", strings.Repeat(" ", document.MaxBytes+1), "larger than 20 MiB"},
	} {
		r, _ := s.uploadRequest(c.name, c.content)
		contains(t, mainOf(s.expect(r, http.StatusUnprocessableEntity)), `aria-invalid="true"`, c.reason)
	}
	cut, body := s.uploadRequest("cut.txt", strings.Repeat("word ", 100))
	body.Truncate(body.Len() - 200)
	contains(t, s.expect(cut, http.StatusUnprocessableEntity), "No whole file arrived")
	s.hasLessons(store.LessonDocument)
}

func TestAnUploadPastTheLimitIsNotRead(t *testing.T) {
	t.Parallel()
	s := newTeachingSite(t)
	content := strings.Repeat(" ", document.MaxBytes+2<<20)
	r, unread := s.uploadRequest("large.txt", content)
	contains(t, s.expect(r, http.StatusUnprocessableEntity), `class="error">The file is larger than 20 MiB`)
	if unread.Len() < len(content) {
		t.Error("a body whose length was declared has been read")
	}
	r.ContentLength = -1
	contains(t, s.expect(r, http.StatusUnprocessableEntity), `class="error">The file is larger than 20 MiB`)
	if unread.Len() < 1<<20 {
		t.Error("a body of unknown length has been read past the limit")
	}
}
