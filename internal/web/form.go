package web

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"
)

// readForm reads a posted form that has no file. The limit counts bytes as they are sent, which is up to three
// for each byte of text.
func readForm(w http.ResponseWriter, r *http.Request, limit int64) (url.Values, error) {
	r.Body = http.MaxBytesReader(w, r.Body, limit)
	if err := r.ParseForm(); err != nil {
		return nil, refusal{http.StatusBadRequest, "That form is too large, or can't be read."}
	}
	return r.PostForm, nil
}

// allowSlowRequest gives one request, such as an upload or a question to the model, more time than the server's
// usual limits. Its form needs the attribute data-slow, which lifts the browser's limit.
func allowSlowRequest(w http.ResponseWriter, limit time.Duration) error {
	connection := http.NewResponseController(w)
	deadline := time.Now().Add(limit)
	err := errors.Join(connection.SetReadDeadline(deadline), connection.SetWriteDeadline(deadline.Add(writeTimeout)))
	// A writer without deadlines has no limit to lift.
	if err != nil && !errors.Is(err, http.ErrNotSupported) {
		return fmt.Errorf("extend the request's deadline: %w", err)
	}
	return nil
}
