package whatsapp

import (
	"context"
	"crypto/aes"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"go.mau.fi/whatsmeow"

	"beckon/internal/chat"
)

const (
	// maxDownload bounds every response of the media servers, and so any limit that a caller gives.
	maxDownload = 32 << 20
	// encryptionOverhead is the most that encryption adds to a file: a block of padding, and the MAC.
	encryptionOverhead = aes.BlockSize + 10
)

// Download returns the file that a chat.Message's Media points at, and writes nothing to disk. A retry
// may help, unless the error wraps chat.ErrMediaExpired, ErrMediaTooLarge or ErrMediaCorrupt.
func (l *Link) Download(ctx context.Context, pointer []byte, maxBytes int64) ([]byte, error) {
	file := decodePointer(pointer)
	if file == nil {
		return nil, fmt.Errorf("%w: its pointer can't be read", chat.ErrMediaCorrupt)
	}
	if !l.online.Load() {
		return nil, chat.ErrOffline
	}
	ctx, cancel := context.WithTimeout(ctx, l.timing.attachment)
	defer cancel()
	return download(ctx, l.client.Load(), file, min(maxBytes, maxDownload))
}

// download fetches and decrypts a file of at most maxBytes.
func download(
	ctx context.Context, client *whatsmeow.Client, file whatsmeow.DownloadableMessage, maxBytes int64,
) ([]byte, error) {
	ctx = context.WithValue(ctx, responseLimit{}, maxBytes+encryptionOverhead)
	data, err := client.Download(ctx, file)
	_, cutShort := errors.AsType[*http.MaxBytesError](err)
	if cutShort || int64(len(data)) > maxBytes {
		return nil, fmt.Errorf("%w: it is larger than %d bytes", chat.ErrMediaTooLarge, maxBytes)
	}
	if err != nil {
		return nil, classifyDownloadError(err)
	}
	return data, nil
}

// classifyDownloadError marks the library's error as chat.ErrMediaExpired or chat.ErrMediaCorrupt, if it is one.
func classifyDownloadError(err error) error {
	expired := isAny(err, whatsmeow.ErrMediaDownloadFailedWith403, whatsmeow.ErrMediaDownloadFailedWith404,
		whatsmeow.ErrMediaDownloadFailedWith410)
	if expired {
		return fmt.Errorf("%w: it has expired", chat.ErrMediaExpired)
	}
	failedCheck := isAny(err, whatsmeow.ErrInvalidMediaEncSHA256, whatsmeow.ErrInvalidMediaHMAC,
		whatsmeow.ErrInvalidMediaSHA256, whatsmeow.ErrTooShortFile)
	// The library gives this error only as text.
	failedToDecrypt := strings.Contains(err.Error(), "failed to decrypt file")
	if failedCheck || failedToDecrypt {
		return fmt.Errorf("%w: %w", chat.ErrMediaCorrupt, err)
	}
	return fmt.Errorf("download: %w", withoutAddress(err))
}

func isAny(err error, targets ...error) bool {
	return slices.ContainsFunc(targets, func(target error) bool { return errors.Is(err, target) })
}

// withoutAddress leaves out the URL of a failed request, which holds a token.
func withoutAddress(err error) error {
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err
	}
	return err
}

// responseLimit is the context key of a request's own limit. The library has one HTTP client for
// all files, and passes on nothing else of the caller's.
type responseLimit struct{}

// cappedTransport bounds every response. The library reads a file whole, whatever size was declared.
type cappedTransport struct{ http.RoundTripper }

func (t cappedTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	limit, ok := request.Context().Value(responseLimit{}).(int64)
	if !ok {
		limit = maxDownload
	}
	response, err := t.RoundTripper.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	response.Body = http.MaxBytesReader(nil, response.Body, limit)
	return response, nil
}
