package endpoint

import (
	"context"
	"errors"
	"math/rand/v2"
	"net/http"
	"strconv"
	"time"
)

const (
	maxRetries = 2
	firstPause = 500 * time.Millisecond
	// A longer wait would hold up every other question, whatever the deadline allows.
	longestPause = time.Minute
)

// retry repeats an attempt while its failure is transient and there is time to wait.
func retry(ctx context.Context, attempt func() *failure) error {
	for retries := 0; ; retries++ {
		failed := attempt()
		if failed == nil {
			return nil
		}
		if err := ctx.Err(); err != nil {
			return explainTimeout(err)
		}
		backoff := firstPause << retries
		jitter := rand.N(firstPause / 2)
		pause := max(failed.retryAfter, backoff+jitter)
		if !failed.transient || retries == maxRetries || !canWait(ctx, pause) {
			return failed.err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return explainTimeout(ctx.Err())
		}
	}
}

// canWait reports whether a pause is short enough, and ends before the context's deadline.
func canWait(ctx context.Context, pause time.Duration) bool {
	if pause > longestPause {
		return false
	}
	deadline, hasDeadline := ctx.Deadline()
	return !hasDeadline || pause < time.Until(deadline)
}

// explainTimeout turns a passed deadline into a fault, and leaves any other error as it is.
func explainTimeout(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return timedOut()
	}
	return err
}

// retryAfter reads the Retry-After header, which holds either seconds or a date. It is zero without one.
func retryAfter(header http.Header, now time.Time) time.Duration {
	value := header.Get("Retry-After")
	seconds, err := strconv.ParseFloat(value, 64)
	if err != nil {
		return untilDate(value, now)
	}
	if seconds > 0 {
		// The cap keeps a huge number from overflowing a Duration.
		return time.Duration(min(seconds, time.Hour.Seconds()) * float64(time.Second))
	}
	return 0
}

// untilDate is the time left until an HTTP date, or zero if the date is past or can't be read.
func untilDate(value string, now time.Time) time.Duration {
	date, err := http.ParseTime(value)
	if err != nil {
		return 0
	}
	return max(0, date.Sub(now))
}
