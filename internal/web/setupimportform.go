package web

import (
	"errors"
	"io"
	"io/fs"
	"mime/multipart"
	"net/http"
	"strings"
	"time"
	"unicode/utf8"

	"beckon/internal/chatexport"
	"beckon/internal/importing"
)

const (
	maxExportBytes = chatexport.MaxFileSize
	// maxExportFormBytes leaves room for the form's own lines around the largest file.
	maxExportFormBytes  = maxExportBytes + 16<<10
	maxExportNameChars  = 255
	maxZoneBytes        = 64
	exportUploadTimeout = 30 * time.Minute

	exportTooLarge = `The file is larger than the limit. Export the chat again, and choose "Without media".`
)

// exportErrors say why an upload was refused, by the field that each is shown beside. It is zero if it wasn't.
type exportErrors struct{ File, Zone string }

// exportForm is an export with its time zone. It has either an upload or errors.
type exportForm struct {
	upload    *importing.Upload
	zone      *time.Location
	typedZone string
	errors    exportErrors
}

// readExportForm reads the file, and then the zone. It doesn't use ParseMultipartForm, whose copy of the file in
// the temporary folder would outlive a killed process.
func (s *Server) readExportForm(w http.ResponseWriter, r *http.Request, usualZone *time.Location) exportForm {
	if r.ContentLength > maxExportFormBytes {
		return refusedExport(exportTooLarge)
	}
	r.Body = http.MaxBytesReader(w, r.Body, maxExportFormBytes)
	parts, err := r.MultipartReader()
	if err != nil {
		return refusedExport(asSentence(errNoFile))
	}
	file, err := parts.NextPart()
	if err != nil {
		return refusedExport(asSentence(errNoFile))
	}
	if file.FileName() == "" {
		return refusedExport(asSentence(errNoFile))
	}
	if utf8.RuneCountInString(file.FileName()) > maxExportNameChars {
		return refusedExport("The file's name is too long. Give it a shorter one.")
	}
	upload, err := importing.Receive(s.Home, file.FileName(), file)
	if err != nil {
		return refusedExport(s.explainLostUpload(err))
	}
	form := readExportZone(parts, usualZone)
	if form.errors != (exportErrors{}) {
		upload.Discard()
		return form
	}
	form.upload = upload
	return form
}

func refusedExport(reason string) exportForm { return exportForm{errors: exportErrors{File: reason}} }

func (s *Server) explainLostUpload(err error) string {
	if _, isTooLarge := errors.AsType[*http.MaxBytesError](err); isTooLarge {
		return exportTooLarge
	}
	if _, isFaultOfDisk := errors.AsType[*fs.PathError](err); isFaultOfDisk {
		s.Log.Error("an upload could not be stored", "error", err)
		return "Beckon could not store the file. Make room on its computer's disk, and send the file again."
	}
	return asSentence(errNoFile)
}

// readExportZone reads the field that follows the file. An empty one means the usual zone.
func readExportZone(parts *multipart.Reader, usual *time.Location) exportForm {
	field, err := parts.NextPart()
	if err != nil {
		return refusedExport(asSentence(errNoFile))
	}
	typed, err := io.ReadAll(io.LimitReader(field, maxZoneBytes))
	if err != nil {
		return refusedExport(asSentence(errNoFile))
	}
	form := exportForm{zone: usual, typedZone: strings.TrimSpace(string(typed))}
	if form.typedZone == "" {
		return form
	}
	form.zone, err = time.LoadLocation(form.typedZone)
	if err != nil {
		form.errors.Zone = "That is not a time zone. Write one like Asia/Jerusalem or America/New_York."
	}
	return form
}
