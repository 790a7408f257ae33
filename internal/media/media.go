// Package media turns a file that a member sent into something that a model can read. It goes by the
// bytes alone, since the sender chooses the name and the declared type.
package media

import (
	"bytes"
	"fmt"
	"net/http"

	"beckon/internal/chat"
	"beckon/internal/model"
)

// MaxBytes is the size of the largest file that Read accepts, and so the limit for a download.
const MaxBytes = 10 << 20

// File is a picture or a PDF as an Attachment, or else Text.
type File struct {
	Attachment model.Attachment
	Text       string
}

// Read identifies and checks a file. Its error wraps chat.ErrMediaUnsupported, chat.ErrMediaTooLarge
// or chat.ErrMediaCorrupt.
func Read(data []byte) (File, error) {
	mediaType := http.DetectContentType(data)
	var err error
	if readHeader := headerReader(mediaType); readHeader != nil {
		err = checkPicture(data, readHeader)
	} else if mediaType == model.PDF {
		err = checkPDF(data)
	} else {
		text, err := readText(data)
		return File{Text: text}, err
	}
	if err != nil {
		return File{}, err
	}
	return File{Attachment: model.Attachment{MediaType: mediaType, Data: data}}, nil
}

func checkPDF(data []byte) error {
	switch {
	case len(data) > MaxBytes:
		return fmt.Errorf("%w: a PDF may have %d MiB", chat.ErrMediaTooLarge, MaxBytes>>20)
	case !bytes.Contains(data, []byte("%%EOF")):
		return fmt.Errorf("%w: the PDF has no end", chat.ErrMediaCorrupt)
	default:
		return nil
	}
}
