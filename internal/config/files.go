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

var errNotText = errors.New("not readable as text; save it as UTF-8")

// snapshot is a text file as it was at one moment.
type snapshot struct {
	path  string
	limit int64
	taken time.Time
	info  fs.FileInfo
	// text has "\n" for every line ending. crlf records that the file had "\r\n".
	text string
	crlf bool
	// err is why the file couldn't be read. It leaves out the path, which the caller may add.
	err error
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

func (s *snapshot) read() error {
	info, err := os.Stat(s.path)
	if err != nil {
		return err
	}
	s.info = info
	// Reading a pipe or a device might never end.
	if !info.Mode().IsRegular() {
		return errors.New("not an ordinary file")
	}
	if info.Size() > s.limit {
		return tooLarge(s.limit)
	}
	data, err := os.ReadFile(s.path)
	if err != nil {
		return err
	}
	// Some editors start a file with a byte order mark, or save it as UTF-16.
	data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return errNotText
	}
	if !utf8.Valid(data) || bytes.IndexByte(data, 0) >= 0 {
		return errNotText
	}
	s.text = strings.ReplaceAll(string(data), "\r\n", "\n")
	s.crlf = len(s.text) < len(data)
	return nil
}

func tooLarge(limit int64) error { return fmt.Errorf("larger than %d KiB; shorten it", limit>>10) }

func (s *snapshot) missing() bool { return errors.Is(s.err, fs.ErrNotExist) }

// unreadable reports any failure but a missing file, which is often allowed.
func (s *snapshot) unreadable() bool { return s.err != nil && !s.missing() }

func (s *snapshot) blank() bool { return strings.TrimSpace(s.text) == "" }

// refresh brings the snapshot up to date, and reports whether its text or its error has changed.
func (s *snapshot) refresh() bool {
	if s.isSurelyCurrent() {
		return false
	}
	before := *s
	*s = takeSnapshot(s.path, s.limit)
	return s.text != before.text || fmt.Sprint(s.err) != fmt.Sprint(before.err)
}

// isSurelyCurrent reports whether the file's size and time prove that it needn't be read again.
func (s *snapshot) isSurelyCurrent() bool {
	if s.err != nil {
		return false
	}
	info, err := os.Stat(s.path)
	if err != nil {
		return false
	}
	looksSame := os.SameFile(info, s.info) && info.Size() == s.info.Size() && info.ModTime().Equal(s.info.ModTime())
	// File times are coarse: a second save soon after the first may leave the same time and size.
	const timeResolution = 2 * time.Second
	readLongAfterSave := s.taken.Sub(info.ModTime()) > timeResolution
	return looksSame && readLongAfterSave
}

// writeAtomically replaces a file so that a crash leaves either the old text or the new. The mode is 0600.
func writeAtomically(path, text string) error {
	// A symbolic link, perhaps into someone's folder of dotfiles, must stay a link, so its target is replaced.
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		target = path
	}
	if err := writeAndRename(target, text); err != nil {
		return fmt.Errorf("write %s: %w; check the folder's permissions and free space", target, err)
	}
	return nil
}

func writeAndRename(path, text string) error {
	temporary, err := os.CreateTemp(filepath.Dir(path), "."+filepath.Base(path)+"-*")
	if err != nil {
		return err
	}
	defer os.Remove(temporary.Name())
	if _, err := temporary.WriteString(text); err != nil {
		return errors.Join(err, temporary.Close())
	}
	if err := temporary.Sync(); err != nil {
		return errors.Join(err, temporary.Close())
	}
	if err := temporary.Close(); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), path)
}
