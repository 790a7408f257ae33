package chatexport

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// zipOf takes names and contents in turn.
func zipOf(t testing.TB, members ...string) string {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for i := 0; i < len(members); i += 2 {
		w, err := archive.Create(members[i])
		if err == nil {
			_, err = io.WriteString(w, members[i+1])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func writeZip(t *testing.T, data string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "Hikers.zip")
	if err := os.WriteFile(path, []byte(data), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestZipMember(t *testing.T) {
	const other = "25/03/2024, 09:00 - Omer: an attached chat\n"
	for name, members := range map[string][]string{
		"iOS":          {"00000002-_chat.txt", other, "_chat.txt", oneMessage},
		"Android":      {"_chat.txt", other, "Hikers.txt", oneMessage},
		"renamed":      {"packing.txt", "boots", "צ'אט.txt", oneMessage, "a.jpg", "\xff"},
		"Mac metadata": {"__MACOSX/a/_chat.txt", other, "a/_chat.txt", oneMessage},
	} {
		t.Run(name, func(t *testing.T) {
			if _, got := read(t, writeZip(t, zipOf(t, members...)), options("")); got[0].Text != "hello" {
				t.Errorf("read %v", got)
			}
		})
	}
}

func TestZipRefusals(t *testing.T) {
	declaring := func(size uint32) string {
		data := []byte(zipOf(t, "_chat.txt", strings.Repeat(oneMessage, 1000)))
		const sizeField = 24
		binary.LittleEndian.PutUint32(data[bytes.LastIndex(data, []byte("PK\x01\x02"))+sizeField:], size)
		return string(data)
	}
	for name, c := range map[string]struct{ data, want string }{
		"no text":           {zipOf(t, "a.jpg", "x"), "no .txt"},
		"two chats":         {zipOf(t, "a.txt", oneMessage, "b.txt", oneMessage), `both "a.txt" and "b.txt"`},
		"cut short":         {zipOf(t, "_chat.txt", oneMessage)[:60], "damaged"},
		"declares too much": {declaring(MaxFileSize + 1), "over the limit"},
		"understates":       {declaring(uint32(len(oneMessage))), "damaged"},
	} {
		t.Run(name, func(t *testing.T) { wantRefusal(t, writeZip(t, c.data), options(""), c.want) })
	}
}
