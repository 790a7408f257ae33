package speech

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"beckon/internal/config"
	"beckon/internal/disk"
)

const (
	defaultHub = "https://huggingface.co"
	// partialFile holds a download until it has been checked. Each download uses this one name, so those that
	// are killed can't pile up.
	partialFile = "download.part"
	// spareBytes must stay free after a download, because the database is on the same disk.
	spareBytes = 200 << 20
	// silenceLimit is how long the hub may send nothing.
	silenceLimit = time.Minute
)

// Hub is a server from which models are downloaded.
type Hub struct {
	endpoint     *url.URL
	silenceLimit time.Duration
}

// FindHub returns Hugging Face, or the mirror that HF_ENDPOINT names.
func FindHub(environ []string) (Hub, error) {
	notAnAddress := errors.New("HF_ENDPOINT must be an address such as " + defaultHub)
	endpoint, err := url.Parse(cmp.Or(variable(environ, "HF_ENDPOINT"), defaultHub))
	if err != nil {
		return Hub{}, notAnAddress
	}
	isWeb := endpoint.Scheme == "http" || endpoint.Scheme == "https"
	if !isWeb || endpoint.Host == "" {
		return Hub{}, notAnAddress
	}
	return Hub{endpoint: endpoint, silenceLimit: silenceLimit}, nil
}

// Host names the hub, without any password that its address has.
func (h Hub) Host() string { return h.endpoint.Host }

// Download puts a model into the data folder, and returns its path. The file gets that name only when it is whole
// and its checksum is right. progress is told how many bytes have come so far.
func (h Hub) Download(ctx context.Context, home config.Home, model HubModel, progress func(int64)) (string, error) {
	folder := home.SpeechModels()
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return "", err
	}
	lock := flock.New(filepath.Join(folder, "download.lock"))
	locked, err := lock.TryLock()
	if err != nil {
		return "", err
	}
	if !locked {
		return "", errors.New("another beckon command is downloading a model; let it finish")
	}
	defer lock.Close()

	// A download that was killed has left this file, which would count against the free space.
	partial := filepath.Join(folder, partialFile)
	if err := os.RemoveAll(partial); err != nil {
		return "", err
	}
	path := filepath.Join(folder, model.FileName())
	if model.isAt(path) {
		return path, nil
	}
	if err := requireSpace(folder, model.size+spareBytes); err != nil {
		return "", err
	}
	defer os.Remove(partial)
	if err := h.fetchToFile(ctx, model, partial, progress); err != nil {
		return "", err
	}
	if err := os.Rename(partial, path); err != nil {
		return "", err
	}
	return path, nil
}

// isAt reports whether a file is this very model.
func (m HubModel) isAt(path string) bool {
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	return m.copyChecked(io.Discard, file) == nil
}

func requireSpace(folder string, needed int64) error {
	space, err := disk.Measure(folder)
	if err != nil {
		return err
	}
	if space.Free < needed {
		return fmt.Errorf("the disk of %s has %d MiB free, and needs %d MiB; make room, or choose a smaller model",
			folder, space.Free>>20, needed>>20)
	}
	return nil
}

func (h Hub) fetchToFile(ctx context.Context, model HubModel, path string, progress func(int64)) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := h.fetch(ctx, model, file, progress); err != nil {
		return err
	}
	// Without this, a power cut could leave the final name on a file whose bytes never reached the disk.
	return file.Sync()
}

// fetch writes a model to out. The hub redirects to its storage servers, which the checksum makes safe to follow.
func (h Hub) fetch(ctx context.Context, model HubModel, out io.Writer, progress func(int64)) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	silence := time.AfterFunc(h.silenceLimit, func() { stop(fmt.Errorf("nothing came for %s", h.silenceLimit)) })
	defer silence.Stop()

	address := h.endpoint.JoinPath(whisperRepository, model.FileName())
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address.String(), nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		// Its own text has the whole address, which after a redirect is long and signed.
		err = failure.Err
	}
	if err != nil {
		return fmt.Errorf("reach %s: %w; check the network, and try again", h.Host(), err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return fmt.Errorf("%s answered with status %d; try later", h.Host(), response.StatusCode)
	}
	counter := &byteCounter{report: func(total int64) {
		silence.Reset(h.silenceLimit)
		progress(total)
	}}
	return model.copyChecked(io.MultiWriter(out, counter), response.Body)
}

// copyChecked copies the model, and fails if what it read is anything else. It stops one byte past the model's size.
func (m HubModel) copyChecked(out io.Writer, in io.Reader) error {
	checksum := sha256.New()
	copied, err := io.Copy(io.MultiWriter(out, checksum), io.LimitReader(in, m.size+1))
	if errors.Is(err, syscall.ENOSPC) {
		return errors.New("the disk is full; make room, or choose a smaller model")
	}
	if err != nil {
		return fmt.Errorf("the download stopped early: %w; try again", err)
	}
	const remedy = "try again, on another network if you can"
	if copied != m.size {
		return fmt.Errorf("what came doesn't have the size of %s; %s", m.FileName(), remedy)
	}
	if hex.EncodeToString(checksum.Sum(nil)) != m.sha256 {
		return fmt.Errorf("what came doesn't have the checksum of %s; %s", m.FileName(), remedy)
	}
	return nil
}

// byteCounter is a writer that only reports how much it has been given.
type byteCounter struct {
	total  int64
	report func(total int64)
}

func (c *byteCounter) Write(data []byte) (int, error) {
	c.total += int64(len(data))
	c.report(c.total)
	return len(data), nil
}
