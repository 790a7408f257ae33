package chatexport

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"path/filepath"
	"strings"
)

const (
	exportAgain = `use the .txt or .zip that WhatsApp's "Export chat" writes`
	iosChatName = "_chat.txt"
	// peekSize reaches past the first head of any chat.
	peekSize = 4096
)

// source is the bytes of a chat: a file, or one member of a zip.
type source struct {
	// name is for error messages.
	name string
	// path is the file's absolute path, or only its name if it has no path.
	path   string
	file   *os.File
	info   os.FileInfo
	member *zip.File
}

func openSource(name string) (*source, error) {
	// Opening a pipe would wait for its writer, so this comes first.
	info, err := os.Stat(name)
	if err != nil {
		return nil, fmt.Errorf("open the export: %w", err)
	}
	if !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is a folder or a stream, not a file; %s", name, exportAgain)
	}
	absolute, err := filepath.Abs(name)
	if err != nil {
		return nil, fmt.Errorf("open the export: %w", err)
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, fmt.Errorf("open the export: %w", err)
	}
	return &source{name: name, path: absolute, file: file, info: info}, nil
}

// locate finds the chat in the file and checks its size.
func (s *source) locate(ctx context.Context) error {
	var magic [2]byte
	_, err := s.file.ReadAt(magic[:], 0)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	size := uint64(s.info.Size())
	if string(magic[:]) == "PK" {
		archive, err := openZip(s.file, s.info.Size())
		if err != nil {
			return err
		}
		s.member, err = chatMember(ctx, archive, filepath.Base(s.name))
		if err != nil {
			return err
		}
		s.name = fmt.Sprintf("%s (%q)", s.name, s.member.Name)
		// archive/zip fails a member as soon as it outgrows the size that it declares.
		size = s.member.UncompressedSize64
	}
	if size > MaxFileSize {
		return fmt.Errorf("the chat's text is over the limit of %d MiB; split it into smaller .txt files",
			MaxFileSize>>20)
	}
	return nil
}

// open returns the chat's text from its start.
func (s *source) open() (io.ReadCloser, error) {
	if s.member == nil {
		return io.NopCloser(io.NewSectionReader(s.file, 0, s.info.Size())), nil
	}
	text, err := s.member.Open()
	if err != nil {
		return nil, unreadable(err)
	}
	return text, nil
}

// checkUnchanged returns ErrChanged if the file's size or time differs from when it was opened.
func (s *source) checkUnchanged() error {
	now, err := s.file.Stat()
	if err != nil {
		return err
	}
	if now.Size() != s.info.Size() || !now.ModTime().Equal(s.info.ModTime()) {
		return ErrChanged
	}
	return nil
}

func unreadable(err error) error {
	return fmt.Errorf("the file is damaged or cut short (%w); copy it or export the chat again", err)
}

// chatMember tells the chat from the text documents that members attached to it.
func chatMember(ctx context.Context, archive *zip.Reader, zipName string) (*zip.File, error) {
	var texts []*zip.File
	for _, m := range archive.File {
		isMacMetadata := strings.HasPrefix(m.Name, "__MACOSX/") || strings.HasPrefix(path.Base(m.Name), "._")
		if strings.EqualFold(path.Ext(m.Name), ".txt") && !isMacMetadata {
			texts = append(texts, m)
		}
	}
	androidChatName := strings.TrimSuffix(zipName, path.Ext(zipName)) + ".txt"
	texts = narrowTo(texts, func(m *zip.File) bool { return path.Base(m.Name) == androidChatName })
	texts = narrowTo(texts, func(m *zip.File) bool { return path.Base(m.Name) == iosChatName })
	texts = narrowTo(texts, func(m *zip.File) bool {
		if ctx.Err() != nil {
			return false
		}
		return opensWithHead(m)
	})
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	switch {
	case len(texts) == 0:
		return nil, errors.New("the zip holds no .txt file; " + exportAgain)
	case len(texts) > 1:
		return nil, fmt.Errorf("both %q and %q could be the chat; unzip the file and import the right one",
			texts[0].Name, texts[1].Name)
	}
	return texts[0], nil
}

// narrowTo returns the files that pass a test, or all of them if none does.
func narrowTo(files []*zip.File, passes func(*zip.File) bool) []*zip.File {
	var passed []*zip.File
	for _, file := range files {
		if passes(file) {
			passed = append(passed, file)
		}
	}
	if len(passed) == 0 {
		return files
	}
	return passed
}

// opensWithHead reports whether the first line of a text in a zip is one that a chat would begin with.
func opensWithHead(m *zip.File) bool {
	text, err := m.Open()
	if err != nil {
		return false
	}
	defer text.Close()
	lines := newLineScanner(io.LimitReader(text, peekSize))
	for lines.Scan() {
		if line := lines.Text(); trim(line) != "" {
			_, _, ok := parseHead(line)
			return ok || isEncryptionOpening(line)
		}
	}
	return false
}
