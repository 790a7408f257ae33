package importing

import (
	"errors"
	"fmt"
	"io"
	"os"

	"beckon/internal/config"
)

// Upload is an export that a browser sent. Its file has no name on the disk, so no other program can open it, and
// the system removes it when it is closed or when this process ends, however that ends.
type Upload struct {
	// Name is what the browser called the file. It is never used as a path.
	Name string
	file *os.File
}

// Receive stores an upload on the data folder's disk, since the temporary folder may be held in memory.
func Receive(home config.Home, name string, content io.Reader) (*Upload, error) {
	file, err := os.CreateTemp(string(home), ".beckon-upload-")
	if err != nil {
		return nil, fmt.Errorf("make a file for the upload: %w", err)
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(fmt.Errorf("hide the upload's file: %w", err), file.Close())
	}
	if _, err := io.Copy(file, content); err != nil {
		return nil, errors.Join(fmt.Errorf("receive the upload: %w", err), file.Close())
	}
	return &Upload{Name: name, file: file}, nil
}

// Discard removes the file.
func (u *Upload) Discard() {
	_ = u.file.Close() // Nothing in it is needed any more.
}
