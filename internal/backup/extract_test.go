package backup

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"time"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func checksumOf(content string) string {
	sum := sha256.Sum256([]byte(content))
	return hex.EncodeToString(sum[:])
}

func writeText(t testing.TB, path, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// sampleArchive has a file of each kind, whose content is "text of" and its name.
func sampleArchive(t testing.TB) ([]byte, Manifest) {
	t.Helper()
	files := []File{
		{Name: HistoryName, Kind: KindHistory, Path: HistoryName},
		{Name: SettingsName, Kind: KindSettings, Path: SettingsName},
		{Name: PairingName, Kind: KindPairing, Path: PairingName},
		{Name: "persona-1", Kind: KindPersona, Path: "groups/מועדון.md"},
		{Name: "api_key-2", Kind: KindAPIKey, Outside: "/run/secrets/key"},
	}
	folder := t.TempDir()
	for _, file := range files {
		writeText(t, filepath.Join(folder, file.Name), "text of "+file.Name)
	}
	var archive bytes.Buffer
	manifest := must(Write(t.Context(), &archive, folder, files, time.Unix(1_800_000_000, 0)))
	return archive.Bytes(), manifest
}

// entry is a file for an archive that Write would not make.
type entry struct {
	name, content string
	isLink        bool
}

func tarOf(entries ...entry) []byte {
	var out bytes.Buffer
	archive := tar.NewWriter(&out)
	for _, e := range entries {
		header := &tar.Header{Name: e.name, Size: int64(len(e.content))}
		if e.isLink {
			header = &tar.Header{Name: e.name, Typeflag: tar.TypeSymlink, Linkname: "elsewhere"}
		}
		if err := archive.WriteHeader(header); err != nil {
			panic(err)
		}
		must(archive.Write([]byte(e.content)))
	}
	if err := archive.Close(); err != nil {
		panic(err)
	}
	return out.Bytes()
}

func compressed(data []byte) []byte {
	var out bytes.Buffer
	compressor := gzip.NewWriter(&out)
	must(compressor.Write(data))
	if err := compressor.Close(); err != nil {
		panic(err)
	}
	return out.Bytes()
}

func historyFile(content string) File {
	return File{Name: HistoryName, Kind: KindHistory, Path: HistoryName, Size: int64(len(content)), SHA256: checksumOf(content)}
}

func manifestEntry(files ...File) entry {
	return entry{name: manifestName, content: string(must(json.Marshal(Manifest{Format: formatName, Version: 1, Files: files})))}
}

func TestAnArchiveGivesBackItsFiles(t *testing.T) {
	archive, written := sampleArchive(t)
	folder := t.TempDir()
	read := must(Extract(t.Context(), bytes.NewReader(archive), folder))
	if !reflect.DeepEqual(read, written) {
		t.Errorf("read the manifest %+v, but wrote %+v", read, written)
	}
	for _, file := range written.Files {
		path := filepath.Join(folder, file.Name)
		if content := string(must(os.ReadFile(path))); content != "text of "+file.Name {
			t.Errorf("%s holds %q", file.Name, content)
		}
		if mode := must(os.Stat(path)).Mode().Perm(); mode != 0o600 {
			t.Errorf("%s has mode %o", file.Name, mode)
		}
	}
}

func TestACutArchiveIsRefused(t *testing.T) {
	archive, _ := sampleArchive(t)
	for missing := 1; missing < len(archive); missing += 1 + missing/8 {
		_, err := Extract(t.Context(), bytes.NewReader(archive[:len(archive)-missing]), t.TempDir())
		if !errors.Is(err, ErrCut) {
			t.Errorf("without its last %d bytes: %v", missing, err)
		}
	}
}

func TestAChangedByteIsNoticed(t *testing.T) {
	archive, _ := sampleArchive(t)
	const gzipHeaderBytes = 10
	for at := len(archive) - 1; at >= gzipHeaderBytes; at -= 23 {
		changed := bytes.Clone(archive)
		changed[at] ^= 0xff
		if _, err := Extract(t.Context(), bytes.NewReader(changed), t.TempDir()); err == nil {
			t.Errorf("a change to byte %d was accepted", at)
		}
	}
}

func TestAnArchiveThatBeckonDidNotWriteIsRefused(t *testing.T) {
	listed := manifestEntry(historyFile("history"))
	history := entry{name: HistoryName, content: "history"}
	cases := map[string]struct {
		data []byte
		want error
	}{
		"empty":           {nil, ErrForeign},
		"a database":      {[]byte("SQLite format 3\x00 and more"), ErrForeign},
		"compressed text": {compressed(bytes.Repeat([]byte("text "), 200)), ErrForeign},
		"another tar":     {compressed(tarOf(history)), ErrForeign},
		"another format":  {compressed(tarOf(entry{name: manifestName, content: `{"format":"x","version":1}`})), ErrForeign},
		"newer":           {compressed(tarOf(entry{name: manifestName, content: `{"format":"beckon-backup","version":2,"files":7}`})), ErrNewer},
		"huge manifest":   {compressed(tarOf(entry{name: manifestName, content: listed.content + strings.Repeat(" ", maxManifestBytes)}, history)), ErrUnsafe},
		"other content":   {compressed(tarOf(listed, entry{name: HistoryName, content: "HISTORY"})), ErrDamaged},
		"other name":      {compressed(tarOf(listed, entry{name: "../" + HistoryName, content: "history"})), ErrDamaged},
		"a link":          {compressed(tarOf(manifestEntry(historyFile("")), entry{name: HistoryName, isLink: true})), ErrDamaged},
		"missing file":    {compressed(tarOf(listed)), ErrDamaged},
		"extra file":      {compressed(tarOf(listed, history, entry{name: "extra"})), ErrDamaged},
		"two archives":    {bytes.Repeat(compressed(tarOf(listed, history)), 2), ErrDamaged},
		"no history":      {compressed(tarOf(manifestEntry())), ErrUnsafe},
	}
	for name, c := range cases {
		if _, err := Extract(t.Context(), bytes.NewReader(c.data), t.TempDir()); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v, want %v", name, err, c.want)
		}
	}
}

func TestUnsafeFilesAreRefusedBeforeAnyIsWritten(t *testing.T) {
	persona := func(name, path string) File { return File{Name: name, Kind: KindPersona, Path: path} }
	var tooMany []File
	for i := range maxFiles {
		tooMany = append(tooMany, persona(fmt.Sprint("persona-", i+1), fmt.Sprint(i)))
	}
	cases := map[string][]File{
		"name with a folder": {persona("../persona-1", "a.md")},
		"path upwards":       {persona("persona-1", "a/../../b.md")},
		"full path":          {persona("persona-1", "/b.md")},
		"no path":            {persona("persona-1", "")},
		"control character":  {persona("persona-1", "a\x1b.md")},
		"long path":          {persona("persona-1", strings.Repeat("a", maxPathBytes+1))},
		"the token":          {persona("persona-1", "Dashboard.Token")},
		"a sign-in":          {persona("persona-1", "setup-sign-ins/x")},
		"the log":            {persona("persona-1", "beckon.db-wal")},
		"same name":          {persona("persona-1", "a.md"), persona("persona-1", "b.md")},
		"file as folder":     {persona("persona-1", "a"), persona("persona-2", "a/b.md")},
		"relative outside":   {{Name: "persona-1", Kind: KindPersona, Outside: "../a.md"}},
		"moved settings":     {{Name: SettingsName, Kind: KindSettings, Path: "other.toml"}},
		"unknown kind":       {{Name: "persona-1", Kind: "program", Path: "a"}},
		"huge persona":       {{Name: "persona-1", Kind: KindPersona, Path: "a", Size: maxTextBytes + 1}},
		"huge pairing":       {{Name: PairingName, Kind: KindPairing, Path: PairingName, Size: maxDatabaseBytes + 1}},
		"too many":           tooMany,
	}
	for name, files := range cases {
		for i := range files {
			files[i].SHA256 = checksumOf("")
		}
		listed := manifestEntry(append([]File{historyFile("")}, files...)...)
		folder := t.TempDir()
		_, err := Extract(t.Context(), bytes.NewReader(compressed(tarOf(listed, entry{name: HistoryName}))), folder)
		if !errors.Is(err, ErrUnsafe) {
			t.Errorf("%s: %v", name, err)
		}
		if left := must(os.ReadDir(folder)); len(left) > 0 {
			t.Errorf("%s: wrote %v", name, left)
		}
	}
}

// FuzzExtract tries its input both as it is and compressed, since few changes get past gzip's checksum.
func FuzzExtract(f *testing.F) {
	archive, _ := sampleArchive(f)
	f.Add(archive)
	persona := File{Name: "persona-1", Kind: KindPersona, Path: "a/b.md", SHA256: checksumOf("")}
	f.Add(tarOf(manifestEntry(historyFile("x"), persona), entry{name: HistoryName, content: "x"}, entry{name: persona.Name}))
	f.Fuzz(func(t *testing.T, data []byte) {
		checkExtraction(t, data)
		checkExtraction(t, compressed(data))
	})
}

func checkExtraction(t *testing.T, data []byte) {
	parent := t.TempDir()
	folder := must(os.MkdirTemp(parent, ""))
	manifest, err := Extract(t.Context(), bytes.NewReader(data), folder)
	if beside := must(os.ReadDir(parent)); len(beside) != 1 {
		t.Fatalf("wrote outside its folder: %v", beside)
	}
	if err != nil {
		return
	}
	if written := must(os.ReadDir(folder)); len(written) != len(manifest.Files) {
		t.Errorf("wrote %v for %+v", written, manifest.Files)
	}
	for _, file := range manifest.Files {
		if checksumOf(string(must(os.ReadFile(filepath.Join(folder, file.Name))))) != file.SHA256 {
			t.Errorf("accepted %q with the wrong checksum", file.Name)
		}
		if file.Path != "" && !filepath.IsLocal(file.Path) {
			t.Errorf("accepted the path %q", file.Path)
		}
	}
}
