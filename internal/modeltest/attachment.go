package modeltest

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"beckon/internal/model"
)

// fileFields are where the two APIs put a file in a block.
type fileFields struct {
	Source struct {
		Type      string
		MediaType string `json:"media_type"`
		Data      string
	}
	Image struct{ URL string } `json:"image_url"`
	File  struct {
		Filename string
		Data     string `json:"file_data"`
	}
}

// attachment is zero for a block that holds no file, and fails for one that a provider would reject.
func (b contentBlock) attachment() (model.Attachment, error) {
	var dataURL string
	switch b.Type {
	case "image", "document":
		dataURL = "data:" + b.Source.MediaType + ";" + b.Source.Type + "," + b.Source.Data
	case "image_url":
		dataURL = b.Image.URL
	case "file":
		if b.File.Filename == "" {
			return model.Attachment{}, errors.New("it has no filename")
		}
		dataURL = b.File.Data
	default:
		return model.Attachment{}, nil
	}
	rest, isData := strings.CutPrefix(dataURL, "data:")
	mediaType, encoded, isBase64 := strings.Cut(rest, ";base64,")
	if !isData || !isBase64 {
		return model.Attachment{}, errors.New("it holds no base64 data")
	}
	data, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return model.Attachment{}, errors.New("it holds no base64 data")
	}
	if strings.HasPrefix(b.Type, "image") == (mediaType == model.PDF) {
		return model.Attachment{}, fmt.Errorf("it can't hold %s", mediaType)
	}
	return model.Attachment{MediaType: mediaType, Data: data}, nil
}
