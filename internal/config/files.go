package config

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxSettingsBytes = 256 << 10
	maxPersonaBytes  = 64 << 10
	maxKeyBytes      = 8 << 10
)

// snapshot is a text file as it was at one moment. Its error does not repeat the path.
type snapshot struct {
	path  string
	limit int64
	taken time.Time
	info  fs.FileInfo
	text  string
	crlf  bool
	err   error
}

func takeSnapshot(path string, limit int64) snapshot {
	s := snapshot{path: path, limit: limit, taken: time.Now()}
	s.err = s.read()
	var pathError *fs.PathError
	if errors.As(s.err, &pathError) {
		s.err = pathError.Err
	}
	return s
}

func (s *snapshot) read() (err error) {
	if s.info, err = os.Stat(s.path); err != nil {
		return err
	}
	// Reading a pipe or a device might never end.
	if !s.info.Mode().IsRegular() {
		return errors.New("not an ordinary file")
	}
	if s.info.Size() > s.limit {
		return tooLarge(s.limit)
	}
	data, err := os.ReadFile(s.path)
	if err != nil {
		return err
	}
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil || !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return errors.New("not readable as text; save it as UTF-8")
	}
	s.text = strings.ReplaceAll(string(data), "\r\n", "\n")
	s.crlf = len(s.text) < len(data)
	return nil
}

func tooLarge(limit int64) error { return fmt.Errorf("larger than %d KiB; shorten it", limit>>10) }

func (s *snapshot) missing() bool { return errors.Is(s.err, fs.ErrNotExist) }

func (s *snapshot) blank() bool { return strings.TrimSpace(s.text) == "" }

// refresh brings the snapshot up to date, and reports whether a reader would see a difference.
func (s *snapshot) refresh() bool {
	// File times are coarse: a second save soon after the first may leave the same time and size.
	const timeResolution = 2 * time.Second
	info, err := os.Stat(s.path)
	if err == nil && s.err == nil && os.SameFile(info, s.info) && info.Size() == s.info.Size() &&
		info.ModTime().Equal(s.info.ModTime()) && s.taken.Sub(info.ModTime()) > timeResolution {
		return false
	}
	before := *s
	*s = takeSnapshot(s.path, s.limit)
	return s.text != before.text || fmt.Sprint(s.err) != fmt.Sprint(before.err)
}

// writeAtomically leaves the old file or the new one, whenever the machine stops. Its mode is 0600.
func writeAtomically(path, text string) error {
	// A link into someone's folder of dotfiles stays a link.
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	temporary, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+"-*")
	if err == nil {
		defer os.Remove(temporary.Name())
		_, err = temporary.WriteString(text)
		err = errors.Join(err, temporary.Sync(), temporary.Close())
	}
	if err == nil {
		err = os.Rename(temporary.Name(), path)
	}
	if err != nil {
		return fmt.Errorf("write %s: %w; check the folder's permissions and free space", path, err)
	}
	return nil
}
