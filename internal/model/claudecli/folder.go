package claudecli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"beckon/internal/scratch"
)

const folderPrefix = "beckon-claude-"

// folder is one process's private files.
type folder struct{ *scratch.Folder }

func (f *folder) work() string       { return filepath.Join(f.Path, "work") }
func (f *folder) home() string       { return filepath.Join(f.Path, "home") }
func (f *folder) temp() string       { return filepath.Join(f.Path, "tmp") }
func (f *folder) systemFile() string { return filepath.Join(f.Path, "system.md") }

func newFolder(tempDir, system string) (*folder, error) {
	made, err := scratch.New(tempDir, folderPrefix)
	if err != nil {
		return nil, fmt.Errorf("create folder: %w", err)
	}
	f := &folder{made}
	if err := f.fill(system); err != nil {
		return nil, errors.Join(fmt.Errorf("fill folder: %w", err), f.Remove())
	}
	return f, nil
}

func (f *folder) fill(system string) error {
	for _, path := range []string{f.work(), f.home(), f.temp()} {
		if err := os.Mkdir(path, 0o700); err != nil {
			return err
		}
	}
	return os.WriteFile(f.systemFile(), []byte(system), 0o600)
}

// SweepLeftovers removes the folders that a killed Beckon left. environ is Beckon's environment.
func SweepLeftovers(environ []string) error {
	return scratch.Sweep(environment(environ).tempDir(), folderPrefix)
}
