package media_test

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"beckon/internal/chat"
	"beckon/internal/media"
	"beckon/internal/modeltest"
)

const catalogue = "<< /Type /Catalog /Pages 2 0 R >>"

func deflate(data []byte) []byte {
	var packed bytes.Buffer
	writer := zlib.NewWriter(&packed)
	_, _ = writer.Write(data) // A buffer takes every write.
	_ = writer.Close()
	return packed.Bytes()
}

// compressedPDF keeps its objects in an object stream, as most newer programs do. The stream is deflated as many
// times as there are layers.
func compressedPDF(layers int, objects ...string) []byte {
	var index, bodies, table bytes.Buffer
	addEntry := func(kind byte, place, position int) {
		table.Write(binary.BigEndian.AppendUint16(
			binary.BigEndian.AppendUint32([]byte{kind}, uint32(place)), uint16(position)))
	}
	streamNumber := len(objects) + 1
	addEntry(0, 0, 0)
	for i, object := range objects {
		fmt.Fprintf(&index, "%d %d ", i+1, bodies.Len())
		bodies.WriteString(object + "\n")
		addEntry(2, streamNumber, i)
	}
	stream := append(index.Bytes(), bodies.Bytes()...)
	for range layers {
		stream = deflate(stream)
	}
	file := bytes.NewBufferString("%PDF-1.5\n")
	addEntry(1, file.Len(), 0)
	fmt.Fprintf(file, "%d 0 obj\n<< /Type /ObjStm /N %d /First %d /Filter [%s] /Length %d >>\n",
		streamNumber, len(objects), index.Len(), strings.Repeat("/FlateDecode ", layers), len(stream))
	fmt.Fprintf(file, "stream\n%s\nendstream\nendobj\n", stream)
	tableOffset := file.Len()
	addEntry(1, tableOffset, 0)
	fmt.Fprintf(file, "%d 0 obj\n<< /Type /XRef /Size %d /W [1 4 2] /Root 1 0 R /Length %d >>\n",
		streamNumber+1, streamNumber+2, table.Len())
	fmt.Fprintf(file, "stream\n%s\nendstream\nendobj\nstartxref\n%d\n%%%%EOF\n", &table, tableOffset)
	return file.Bytes()
}

func replace(file []byte, old, with string) []byte {
	return bytes.Replace(file, []byte(old), []byte(with), 1)
}

func TestAPDFsPagesAreCounted(t *testing.T) {
	for name, c := range map[string]struct {
		file  []byte
		pages int
	}{
		"plain":              {modeltest.PDF(600), 600},
		"compressed":         {compressedPDF(1, modeltest.PageObjects(60)...), 60},
		"version 2.0":        {replace(modeltest.PDF(2), "PDF-1.4", "PDF-2.0"), 2},
		"bytes after it":     {append(modeltest.PDF(2), make([]byte, 500)...), 2},
		"understated /Count": {replace(modeltest.PDF(400), "/Count 400", "/Count   1"), 400},
		"overstated /Count":  {replace(modeltest.PDF(10), "/Count 10", "/Count 99"), 10},
		"one page many times": {modeltest.PDFOf(catalogue,
			"<< /Kids [3 0 R 3 0 R 3 0 R] >>", "<< /Kids [4 0 R 4 0 R] >>", "<< /Type /Page >>"), 6},
	} {
		file, err := media.Read(c.file)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		if file.Attachment.Pages != c.pages || !bytes.Equal(file.Attachment.Data, c.file) {
			t.Errorf("%s: got %d pages, want %d and the file unchanged", name, file.Attachment.Pages, c.pages)
		}
	}
}

func TestAHarmfulPDFIsRefusedWithinBounds(t *testing.T) {
	doubling := []string{catalogue}
	for next := 3; next < 50; next++ {
		doubling = append(doubling, fmt.Sprintf("<< /Type /Pages /Kids [%d 0 R %[1]d 0 R] >>", next))
	}
	plain, compressed := modeltest.PDF(1), compressedPDF(1, modeltest.PageObjects(1)...)
	ownTable := fmt.Sprintf("/Prev %d /Root", bytes.Index(plain, []byte("xref")))
	tooLarge, unreadable := chat.ErrMediaTooLarge, chat.ErrMediaUnsupported
	for name, c := range map[string]struct {
		file []byte
		want error
	}{
		"too many pages":      {modeltest.PDF(601), tooLarge},
		"no pages":            {modeltest.PDF(0), chat.ErrMediaCorrupt},
		"no objects":          {[]byte(pdf), unreadable},
		"a missing branch":    {modeltest.PDFOf(catalogue, "<< /Kids [3 0 R 9 0 R] >>", "<< >>"), unreadable},
		"a cycle of pages":    {modeltest.PDFOf(catalogue, "<< /Type /Pages /Kids [2 0 R] >>"), unreadable},
		"trillions of pages":  {modeltest.PDFOf(append(doubling, "<< /Type /Page >>")...), tooLarge},
		"trillions of twigs":  {modeltest.PDFOf(append(doubling, "<< /Type /Pages >>")...), tooLarge},
		"a cycle of tables":   {replace(plain, "/Root", ownTable), tooLarge},
		"a huge object index": {replace(plain, "xref\n0 ", "xref\n50000000 "), tooLarge},
		"a bomb":              {compressedPDF(2, "["+strings.Repeat("[]", 10<<20)+"]"), tooLarge},
		"a stream in itself":  {replace(compressed, "\x01\x00\x00\x00\x09", "\x02\x00\x00\x00\x04"), tooLarge},
	} {
		if _, err := media.Read(c.file); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
	var children syscall.Rusage
	if err := syscall.Getrusage(syscall.RUSAGE_CHILDREN, &children); err != nil {
		t.Fatal(err)
	}
	// Only Linux gives the peak in KiB. The race detector multiplies it, so the bound is generous.
	if peak := children.Maxrss >> 10; runtime.GOOS == "linux" && peak > 1000 {
		t.Errorf("a child took %d MiB", peak)
	}
}
