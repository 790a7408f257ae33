// Package media turns a file that a member sent into something that a model can read. It goes by the
// bytes alone, since the sender chooses the name and the declared type.
package media

import (
	"net/http"

	"beckon/internal/model"
)

// MaxBytes is the size of the largest file that Read accepts, and so the limit for a download.
const MaxBytes = 10 << 20

// File is a picture or a PDF as an Attachment, or else Text.
type File struct {
	Attachment model.Attachment
	Text       string
}

// Read identifies and checks a file. Where the file is at fault, its error wraps chat.ErrMediaUnsupported,
// chat.ErrMediaTooLarge or chat.ErrMediaCorrupt.
func Read(data []byte) (File, error) {
	mediaType := http.DetectContentType(data)
	if readHeader := headerReader(mediaType); readHeader != nil {
		if err := checkPicture(data, readHeader); err != nil {
			return File{}, err
		}
		return File{Attachment: model.Attachment{MediaType: mediaType, Data: data}}, nil
	}
	if mediaType == model.PDF {
		return readPDF(data)
	}
	text, err := readText(data)
	if err != nil {
		return File{}, err
	}
	return File{Text: text}, nil
}
