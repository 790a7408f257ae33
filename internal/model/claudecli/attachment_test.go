package claudecli

import (
	"bytes"
	"encoding/base64"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"beckon/internal/model"
	"beckon/internal/modeltest"
)

func TestAttachmentsAreNotLeftOnDisk(t *testing.T) {
	t.Parallel()
	r := newRig(t, modeltest.Claude(t))
	var picture bytes.Buffer
	r.must(png.Encode(&picture, image.NewGray(image.Rect(0, 0, 40, 30))))
	request := plainRequest()
	request.Attachments = []model.Attachment{
		{MediaType: "image/png", Data: picture.Bytes()}, {MediaType: model.PDF, Data: []byte("%PDF-1.4\n%private\n%%EOF\n")},
	}
	b := r.open()
	_, err := r.ask(b, request)
	r.must(err)
	r.must(b.Close())
	for _, root := range []string{r.home, r.temp} {
		r.must(filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil || !entry.Type().IsRegular() {
				return err
			}
			kept, err := os.ReadFile(path)
			for _, file := range request.Attachments {
				if bytes.Contains(kept, file.Data) || bytes.Contains(kept, base64.StdEncoding.AppendEncode(nil, file.Data)) {
					t.Errorf("%s holds the %s", path, file.MediaType)
				}
			}
			return err
		}))
	}
}
