// Package monitor calls the owner's own services: the one at alert_url, and the one at heartbeat_url.
//
// Such a URL is a secret, since whoever has it can post to it. So no error of this package holds any part of one.
package monitor

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptrace"
	"strings"
	"sync/atomic"
	"time"
)

const (
	requestTimeout = 5 * time.Second
	alertTries     = 3
	retryPause     = time.Second
)

// PostAlert posts a text to a URL. It tries again after a failure that may pass, and returns within 17 seconds.
func PostAlert(ctx context.Context, url, text string) error {
	for try := 1; ; try++ {
		err := send(ctx, http.MethodPost, url, text)
		if err == nil {
			return nil
		}
		if try == alertTries || isFinal(err) {
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(retryPause):
		}
	}
}

// Beat fetches a URL once. The next beat takes the place of a second try.
func Beat(ctx context.Context, url string) error { return send(ctx, http.MethodGet, url, "") }

func send(ctx context.Context, method, url, text string) error {
	var wasConnected atomic.Bool
	trace := &httptrace.ClientTrace{GotConn: func(httptrace.GotConnInfo) { wasConnected.Store(true) }}
	ctx = httptrace.WithClientTrace(ctx, trace)
	request, err := http.NewRequestWithContext(ctx, method, url, strings.NewReader(text))
	if err != nil {
		return errNotAURL
	}
	if text != "" {
		request.Header.Set("Content-Type", "text/plain; charset=utf-8")
	}
	// Requests are rare, so a connection that was kept open would be stale by the next one.
	request.Close = true
	client := http.Client{
		Timeout: requestTimeout,
		// A redirect would pass the URL and the text to a server that the owner didn't name.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	response, err := client.Do(request)
	if err != nil {
		if !wasConnected.Load() {
			return unsentError{withoutURL(err)}
		}
		return withoutURL(err)
	}
	defer response.Body.Close()
	if response.StatusCode < http.StatusOK || response.StatusCode >= http.StatusMultipleChoices {
		return statusError(response.StatusCode)
	}
	return nil
}

// IsOutOfReach reports whether a request surely didn't get through, but may later. A server that took a request and
// gave no answer may have passed it on, so that doesn't count.
func IsOutOfReach(err error) bool {
	if _, wasAnswered := errors.AsType[statusError](err); wasAnswered {
		return !isFinal(err)
	}
	_, isUnsent := errors.AsType[unsentError](err)
	return isUnsent
}

// isFinal reports whether the server refused a request in a way that another try can't change.
func isFinal(err error) bool {
	status, wasAnswered := errors.AsType[statusError](err)
	if !wasAnswered {
		return false
	}
	isBusy := status == http.StatusTooManyRequests || status == http.StatusRequestTimeout
	return status < http.StatusInternalServerError && !isBusy
}
