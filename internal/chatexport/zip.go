package chatexport

import (
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"math"
)

var errLongIndex = errors.New("the zip holds too many files")

// openZip reads a zip's list of files, unless that is over MaxZipIndex.
func openZip(file io.ReaderAt, size int64) (*zip.Reader, error) {
	limited := &limitedReaderAt{reader: file, left: MaxZipIndex}
	archive, err := zip.NewReader(limited, size)
	if errors.Is(err, errLongIndex) {
		return nil, fmt.Errorf("%w: their list is over the limit of %d MiB; unzip it and import the chat's .txt file",
			err, MaxZipIndex>>20)
	}
	if err != nil {
		return nil, unreadable(err)
	}
	limited.left = math.MaxInt64
	return archive, nil
}

// limitedReaderAt fails once more than a number of bytes has been asked of it.
type limitedReaderAt struct {
	reader io.ReaderAt
	left   int64
}

func (l *limitedReaderAt) ReadAt(into []byte, offset int64) (int, error) {
	l.left -= int64(len(into))
	if l.left < 0 {
		return 0, errLongIndex
	}
	return l.reader.ReadAt(into, offset)
}
