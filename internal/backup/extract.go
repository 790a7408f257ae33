package backup

import (
	"archive/tar"
	"compress/flate"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
)

// The reasons why Extract refuses a file.
var (
	ErrForeign = errors.New(`the file is not an archive from "beckon backup --all"`)
	ErrCut     = errors.New("the backup is cut short; copy it again, or use another")
	ErrDamaged = errors.New("the backup is damaged or was altered")
	ErrNewer   = errors.New("the backup is from a newer Beckon")
	ErrUnsafe  = errors.New("the backup is not safe to restore")
)

// Extract checks a whole archive, and writes each of its files into an empty folder, under its Name, with mode 0600.
// The files are on disk when it returns. After an error the folder may hold unchecked files, so the caller removes it.
func Extract(ctx context.Context, in io.Reader, folder string) (Manifest, error) {
	decompressor, err := gzip.NewReader(cancellableReader{ctx, in})
	if errors.Is(err, gzip.ErrHeader) || errors.Is(err, io.EOF) {
		return Manifest{}, ErrForeign
	}
	if err != nil {
		return Manifest{}, explainReadError(err)
	}
	archive := tar.NewReader(decompressor)
	manifest, err := readManifest(archive)
	if err != nil {
		return Manifest{}, err
	}
	for _, file := range manifest.Files {
		if err := extractFile(archive, folder, file); err != nil {
			return Manifest{}, err
		}
	}
	if err := checkEnd(archive, decompressor); err != nil {
		return Manifest{}, err
	}
	return manifest, nil
}

func readManifest(archive *tar.Reader) (Manifest, error) {
	header, err := archive.Next()
	if errors.Is(err, tar.ErrHeader) || errors.Is(err, io.EOF) {
		return Manifest{}, ErrForeign
	}
	if err != nil {
		return Manifest{}, explainReadError(err)
	}
	if header.Name != manifestName || header.Typeflag != tar.TypeReg {
		return Manifest{}, ErrForeign
	}
	if header.Size > maxManifestBytes {
		return Manifest{}, fmt.Errorf("%w: its manifest is larger than %d MiB", ErrUnsafe, maxManifestBytes>>20)
	}
	data, err := io.ReadAll(archive)
	if err != nil {
		return Manifest{}, explainReadError(err)
	}
	return parseManifest(data)
}

func extractFile(archive *tar.Reader, folder string, file File) error {
	header, err := archive.Next()
	if errors.Is(err, io.EOF) {
		return fmt.Errorf("%w: it lacks %q", ErrDamaged, file.Name)
	}
	if err != nil {
		return explainReadError(err)
	}
	if header.Name != file.Name || header.Typeflag != tar.TypeReg || header.Size != file.Size {
		return fmt.Errorf("%w: %q is not the file that the manifest lists", ErrDamaged, file.Name)
	}
	out, err := os.OpenFile(filepath.Join(folder, file.Name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return fmt.Errorf("unpack the backup: %w", err)
	}
	defer out.Close()
	hash := sha256.New()
	if _, err := io.Copy(io.MultiWriter(out, hash), archive); err != nil {
		return explainReadError(err)
	}
	if hex.EncodeToString(hash.Sum(nil)) != file.SHA256 {
		return fmt.Errorf("%w: %q has the wrong checksum", ErrDamaged, file.Name)
	}
	if err := out.Sync(); err != nil {
		return fmt.Errorf("unpack the backup: %w", err)
	}
	return nil
}

// checkEnd refuses anything after the last file. Reading to the end also makes gzip compare its own checksum, which
// covers the manifest.
func checkEnd(archive *tar.Reader, decompressor io.Reader) error {
	_, err := archive.Next()
	if err == nil {
		return fmt.Errorf("%w: it holds a file that the manifest doesn't list", ErrDamaged)
	}
	if !errors.Is(err, io.EOF) {
		return explainReadError(err)
	}
	extra, err := io.ReadAll(io.LimitReader(decompressor, 1))
	if err != nil {
		return explainReadError(err)
	}
	if len(extra) > 0 {
		return fmt.Errorf("%w: something follows its last file", ErrDamaged)
	}
	return nil
}

// explainReadError tells a fault of the archive from one of the computer, such as a full disk.
func explainReadError(err error) error {
	if errors.Is(err, io.ErrUnexpectedEOF) {
		return ErrCut
	}
	_, isCorrupt := errors.AsType[flate.CorruptInputError](err)
	isBadHeader := errors.Is(err, gzip.ErrHeader) || errors.Is(err, tar.ErrHeader) ||
		errors.Is(err, tar.ErrFieldTooLong)
	if isCorrupt || isBadHeader || errors.Is(err, gzip.ErrChecksum) {
		return fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	return fmt.Errorf("unpack the backup: %w", err)
}
