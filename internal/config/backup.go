package config

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"
)

// Backup says where the running bot keeps backups, and how many.
type Backup struct {
	// Dir is a full path, or empty for no scheduled backups.
	Dir   string
	Every time.Duration
	Keep  int
}

func (d *draft) backupKeys() []key {
	return prefixKeys("backup", []key{
		{"dir", file(&d.backupDir)},
		{"every", duration(&d.Backup.Every, "1h", "365d")},
		{"keep", number(&d.Backup.Keep, 1, 1000)},
	})
}

// backupDir gives the folder's full path. It doesn't look at the folder, which may be on a network that hangs, so
// each backup checks for symbolic links.
func (l *loader) backupDir(ref reference) (string, error) {
	if ref.path == "" {
		return "", nil
	}
	dir, err := l.home.resolve(ref.path, l.environ)
	if err != nil {
		return "", fmt.Errorf("%s: %w; give the full path", ref.origin, err)
	}
	if _, isInside := l.home.PathWithin(dir); isInside {
		return "", fmt.Errorf("%s: must be the full path of a folder outside the data folder", ref.origin)
	}
	return filepath.Clean(dir), nil
}

// PathWithin gives a full path as it is written from the data folder, or false if it is outside that folder. It
// doesn't follow symbolic links.
func (h Home) PathWithin(path string) (string, bool) {
	relative, err := filepath.Rel(string(h), path)
	if err != nil {
		return "", false
	}
	return relative, filepath.IsLocal(relative)
}

// NamedFiles are the files that the settings name, each once.
type NamedFiles struct {
	Personas []NamedFile
	APIKeys  []NamedFile
}

// NamedFile is a file's full path, and how the settings write it.
type NamedFile struct{ Path, Typed string }

func appendIfNew(files []NamedFile, file NamedFile) []NamedFile {
	if slices.ContainsFunc(files, func(other NamedFile) bool { return other.Path == file.Path }) {
		return files
	}
	return append(files, file)
}

// NamedFiles lists the files that the current settings name.
func (l *Live) NamedFiles() NamedFiles {
	if l.parent != nil {
		return l.parent.NamedFiles()
	}
	l.Current() // It takes in any edit.
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.named
}
