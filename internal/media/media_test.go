package media_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"image"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
	"strings"
	"testing"

	"beckon/internal/chat"
	"beckon/internal/media"
	"beckon/internal/modeltest"
)

const (
	pdf = "%PDF-1.7\n%%EOF\n"
	// webp is the header of a lossless picture of one pixel.
	webp = "RIFF\x12\x00\x00\x00WEBPVP8L\x05\x00\x00\x00\x2f\x00\x00\x00\x00\x00"
)

func picture(t *testing.T, encode func(io.Writer, image.Image) error) string {
	t.Helper()
	var file strings.Builder
	if err := encode(&file, image.NewGray(image.Rect(0, 0, 4, 3))); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func gifHeader(width, height uint16) string {
	size := binary.LittleEndian.AppendUint16(binary.LittleEndian.AppendUint16(nil, width), height)
	return "GIF89a" + string(size) + "\x00\x00\x00"
}

func padded(file string, size int) string { return file + strings.Repeat(" ", size-len(file)) }

func TestReadAttachments(t *testing.T) {
	for _, c := range []struct{ mediaType, data string }{
		{"image/jpeg", picture(t, func(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) })},
		{"image/gif", picture(t, func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) })},
		{"image/gif", gifHeader(8000, 5000)},
		{"image/png", padded(picture(t, png.Encode), 5<<20)},
		{"image/webp", webp},
		{"application/pdf", padded(string(modeltest.PDF(1)), media.MaxBytes)},
	} {
		file, err := media.Read([]byte(c.data))
		if err != nil || file.Attachment.MediaType != c.mediaType || !bytes.Equal(file.Attachment.Data, []byte(c.data)) || file.Text != "" {
			t.Errorf("%s: got %q, %v", c.mediaType, file.Attachment.MediaType, err)
		}
	}
}

func TestReadText(t *testing.T) {
	for data, want := range map[string]string{
		"שלום\r\n\ta":              "שלום\r\n\ta",
		"BMW, 1998":                "BMW, 1998",
		"\xef\xbb\xbfhi":           "hi",
		"\xff\xfeh\x00\xe9\x05":    "hש",
		"\xfe\xff\x00h\x05\xe9":    "hש",
		padded("longest", 256<<10): padded("longest", 256<<10),
	} {
		if file, err := media.Read([]byte(data)); err != nil || file.Text != want || file.Attachment.Data != nil {
			t.Errorf("%.20q: got %.20q, %v", data, file.Text, err)
		}
	}
}

func TestReadRefuses(t *testing.T) {
	good := picture(t, png.Encode)
	for name, c := range map[string]struct {
		data string
		want error
	}{
		"heavy picture":   {padded(good, 5<<20+1), chat.ErrMediaTooLarge},
		"too many pixels": {gifHeader(8000, 5001), chat.ErrMediaTooLarge},
		"too tall":        {gifHeader(1, 8001), chat.ErrMediaTooLarge},
		"heavy PDF":       {padded(pdf, media.MaxBytes+1), chat.ErrMediaTooLarge},
		"long text":       {padded("a", 256<<10+1), chat.ErrMediaTooLarge},
		"cut header":      {good[:20], chat.ErrMediaCorrupt},
		"altered header":  {good[:19] + "\x09" + good[20:], chat.ErrMediaCorrupt},
		"false signature": {"\xff\xd8\xffhello", chat.ErrMediaCorrupt},
		"no pixels":       {gifHeader(0, 5), chat.ErrMediaCorrupt},
		"cut PDF":         {pdf[:9], chat.ErrMediaCorrupt},
		"empty":           {"", chat.ErrMediaUnsupported},
		"archive":         {padded("PK\x03\x04", 1<<20), chat.ErrMediaUnsupported},
		"legacy encoding": {"\xf9\xec\xe5\xed", chat.ErrMediaUnsupported},
		"UTF-16, no BOM":  {"h\x00i\x00", chat.ErrMediaUnsupported},
	} {
		if _, err := media.Read([]byte(c.data)); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}
