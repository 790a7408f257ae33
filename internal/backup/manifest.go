// Package backup writes and reads the archive that holds a whole installation, and makes such archives on a schedule.
//
// An archive is a tar file, compressed with gzip. Its first entry is the manifest. The files that the manifest lists
// follow in the same order, and nothing else does.
package backup

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
	"unicode"

	"beckon/internal/lazyregexp"
)

const (
	formatName = "beckon-backup"
	// formatVersion must be raised whenever an older Beckon would misread an archive.
	formatVersion = 1
	manifestName  = "manifest.json"

	maxManifestBytes = 8 << 20
	// maxFiles leaves room for a persona for each of 1,000 groups.
	maxFiles         = 1100
	maxPathBytes     = 4096
	maxDatabaseBytes = 256 << 30
	maxTextBytes     = 256 << 10
)

// The names that three of the files have, both in an archive and in the data folder.
const (
	HistoryName  = "beckon.db"
	SettingsName = "beckon.toml"
	PairingName  = "whatsapp.db"
)

// Kind says what a file in an archive is. Its value is stored, so it can never change.
type Kind string

// The kinds of file. Only an archive that was made with the keys has a pairing or an API key.
const (
	KindHistory  Kind = "history"
	KindSettings Kind = "settings"
	KindPersona  Kind = "persona"
	KindPairing  Kind = "pairing"
	KindAPIKey   Kind = "api_key"
)

var (
	numberedNameShape = lazyregexp.New(`^(persona|api_key)-[1-9][0-9]{0,3}$`)
	checksumShape     = lazyregexp.New(`^[0-9a-f]{64}$`)
)

// Manifest describes an archive. Its JSON is a public interface.
type Manifest struct {
	Format  string    `json:"format"`
	Version int       `json:"version"`
	Created time.Time `json:"created"`
	Files   []File    `json:"files"`
}

// File describes one file in an archive. It has either a Path or an Outside.
type File struct {
	// Name is the file's name in the archive. It never has a folder.
	Name string `json:"name"`
	Kind Kind   `json:"kind"`
	// Path is where the file belongs, starting from the data folder. It can't lead out of that folder.
	Path string `json:"path,omitempty"`
	// Outside is the path of a persona or an API key that was outside the data folder, in full or from "~/". It may
	// name any place, so it is there to be shown, and nothing may be written to it.
	Outside string `json:"outside,omitempty"`
	Size    int64  `json:"size"`
	SHA256  string `json:"sha256"`
}

// Has reports whether the archive holds a file of this kind.
func (m Manifest) Has(kind Kind) bool {
	return slices.ContainsFunc(m.Files, func(file File) bool { return file.Kind == kind })
}

// parseManifest reads the format and its version first, because a newer manifest may differ in everything else.
func parseManifest(data []byte) (Manifest, error) {
	var heading struct {
		Format  string `json:"format"`
		Version int    `json:"version"`
	}
	if err := json.Unmarshal(data, &heading); err != nil {
		return Manifest{}, fmt.Errorf("%w: its manifest can't be read", ErrDamaged)
	}
	if heading.Format != formatName || heading.Version < 1 {
		return Manifest{}, ErrForeign
	}
	if heading.Version > formatVersion {
		return Manifest{}, fmt.Errorf("%w: it has format %d, and this Beckon reads format %d; upgrade Beckon",
			ErrNewer, heading.Version, formatVersion)
	}
	var manifest Manifest
	if err := json.Unmarshal(data, &manifest); err != nil {
		return Manifest{}, fmt.Errorf("%w: its manifest can't be read", ErrDamaged)
	}
	if err := manifest.check(); err != nil {
		return Manifest{}, fmt.Errorf("%w: %w", ErrUnsafe, err)
	}
	return manifest, nil
}

func (m Manifest) check() error {
	if len(m.Files) > maxFiles {
		return fmt.Errorf("it lists more than %d files", maxFiles)
	}
	for i, file := range m.Files {
		if err := file.check(); err != nil {
			return err
		}
		if slices.ContainsFunc(m.Files[:i], file.clashes) {
			return fmt.Errorf("the name or the path of %q is taken by another file", file.Name)
		}
	}
	if !m.Has(KindHistory) {
		return errors.New("it lists no history")
	}
	return nil
}

// clashes reports whether two files can't both be written, because one would take the other's place or its folder's.
func (f File) clashes(other File) bool {
	if f.Name == other.Name {
		return true
	}
	if f.Path == "" || other.Path == "" {
		return false
	}
	return strings.HasPrefix(f.Path+"/", other.Path+"/") || strings.HasPrefix(other.Path+"/", f.Path+"/")
}

func (f File) check() error {
	var err error
	switch f.Kind {
	case KindHistory:
		err = f.checkFixedFile(HistoryName, maxDatabaseBytes)
	case KindPairing:
		err = f.checkFixedFile(PairingName, maxDatabaseBytes)
	case KindSettings:
		err = f.checkFixedFile(SettingsName, maxTextBytes)
	case KindPersona, KindAPIKey:
		err = f.checkNumberedFile()
	default:
		err = errors.New("is of an unknown kind")
	}
	if err != nil {
		return fmt.Errorf("%.80q %w", f.Name, err)
	}
	if !checksumShape.MatchString(f.SHA256) {
		return fmt.Errorf("%q has no checksum", f.Name)
	}
	return nil
}

func (f File) checkFixedFile(name string, maxBytes int64) error {
	if f.Name != name || f.Path != name || f.Outside != "" {
		return fmt.Errorf("must have the name and the path %q", name)
	}
	return f.checkSize(maxBytes)
}

func (f File) checkNumberedFile() error {
	if !numberedNameShape.MatchString(f.Name) {
		return errors.New("is not a name that Beckon gives")
	}
	if (f.Path == "") == (f.Outside == "") {
		return errors.New("must belong either inside the data folder or outside it")
	}
	if f.Path != "" && !isSafePath(f.Path) {
		return fmt.Errorf("can't have the path %.200q in the data folder", f.Path)
	}
	hasKnownStart := path.IsAbs(f.Outside) || strings.HasPrefix(f.Outside, "~/")
	if f.Outside != "" && (!hasKnownStart || !isShortPlainText(f.Outside)) {
		return fmt.Errorf("can't have come from %.200q", f.Outside)
	}
	return f.checkSize(maxTextBytes)
}

func (f File) checkSize(maxBytes int64) error {
	if f.Size < 0 || f.Size > maxBytes {
		return fmt.Errorf("has a size of %d bytes, and the limit is %d", f.Size, maxBytes)
	}
	return nil
}

// isSafePath reports whether a path stays inside the data folder, and spares the files that Beckon keeps there.
func isSafePath(name string) bool {
	if !fs.ValidPath(name) || name == "." || !isShortPlainText(name) {
		return false
	}
	// Some file systems ignore case.
	first, _, _ := strings.Cut(strings.ToLower(name), "/")
	reserved := []string{
		"beckon.db*", "whatsapp.db*", "beckon.toml", "beckon.log", "*.lock", ".beckon-*", "dashboard.token",
		"dashboard.address", "setup-sign-ins", "setup-unfinished", "setup-voice-unfinished", "speech-models",
	}
	return !slices.ContainsFunc(reserved, func(pattern string) bool {
		matches, _ := path.Match(pattern, first) // The patterns are valid.
		return matches
	})
}

func isShortPlainText(name string) bool {
	return len(name) <= maxPathBytes && !strings.ContainsFunc(name, unicode.IsControl)
}
