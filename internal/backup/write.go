package backup

import (
	"archive/tar"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"time"
)

// Write packs files into an archive. Each file is in folder, under its Name. Write finds their sizes and checksums.
func Write(ctx context.Context, out io.Writer, folder string, files []File, created time.Time) (Manifest, error) {
	manifest := Manifest{Format: formatName, Version: formatVersion, Created: created.UTC().Truncate(time.Second)}
	for _, file := range files {
		measured, err := measure(ctx, folder, file)
		if err != nil {
			return Manifest{}, err
		}
		manifest.Files = append(manifest.Files, measured)
	}
	// An archive that Extract would refuse must fail now, and not on the day when it is needed.
	if err := manifest.check(); err != nil {
		return Manifest{}, fmt.Errorf("the backup could not be restored: %w", err)
	}
	// The fastest level leaves the processor to the bot.
	compressor, err := gzip.NewWriterLevel(out, gzip.BestSpeed)
	if err != nil {
		return Manifest{}, err
	}
	archive := tar.NewWriter(compressor)
	if err := writeManifest(archive, manifest); err != nil {
		return Manifest{}, err
	}
	for _, file := range manifest.Files {
		if err := writeFile(ctx, archive, folder, file, manifest.Created); err != nil {
			return Manifest{}, err
		}
	}
	if err := archive.Close(); err != nil {
		return Manifest{}, err
	}
	return manifest, compressor.Close()
}

// measure returns the file with its size and its checksum filled in.
func measure(ctx context.Context, folder string, file File) (File, error) {
	content, err := os.Open(filepath.Join(folder, file.Name))
	if err != nil {
		return File{}, err
	}
	defer content.Close()
	hash := sha256.New()
	file.Size, err = io.Copy(hash, cancellableReader{ctx, content})
	if err != nil {
		return File{}, err
	}
	file.SHA256 = hex.EncodeToString(hash.Sum(nil))
	return file, nil
}

func writeManifest(archive *tar.Writer, manifest Manifest) error {
	data, err := json.MarshalIndent(manifest, "", "  ")
	if err != nil {
		return err
	}
	if len(data) > maxManifestBytes {
		return fmt.Errorf("the list of files is larger than %d MiB", maxManifestBytes>>20)
	}
	if err := archive.WriteHeader(privateHeader(manifestName, int64(len(data)), manifest.Created)); err != nil {
		return err
	}
	_, err = archive.Write(data)
	return err
}

func writeFile(ctx context.Context, archive *tar.Writer, folder string, file File, created time.Time) error {
	content, err := os.Open(filepath.Join(folder, file.Name))
	if err != nil {
		return err
	}
	defer content.Close()
	if err := archive.WriteHeader(privateHeader(file.Name, file.Size, created)); err != nil {
		return err
	}
	_, err = io.Copy(archive, cancellableReader{ctx, content})
	return err
}

func privateHeader(name string, size int64, created time.Time) *tar.Header {
	return &tar.Header{Typeflag: tar.TypeReg, Name: name, Size: size, Mode: 0o600, ModTime: created}
}

// cancellableReader lets a context end a long copy.
type cancellableReader struct {
	ctx    context.Context
	source io.Reader
}

func (r cancellableReader) Read(buffer []byte) (int, error) {
	if err := r.ctx.Err(); err != nil {
		return 0, err
	}
	return r.source.Read(buffer)
}
