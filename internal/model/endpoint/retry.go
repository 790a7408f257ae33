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

// retry repeats an attempt while its failure may pass and there is time to wait.
func retry(ctx context.Context, attempt func() *failure) error {
	for retries := 0; ; retries++ {
		failed := attempt()
		switch {
		case failed == nil:
			return nil
		case ctx.Err() != nil:
			return interrupted(ctx.Err())
		}
		pause := max(failed.retryAfter, firstPause<<retries+rand.N(firstPause/2))
		if !failed.passing || retries == maxRetries || !hasTime(ctx, pause) {
			return failed.err
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return interrupted(ctx.Err())
		}
	}
}

func hasTime(ctx context.Context, pause time.Duration) bool {
	deadline, bounded := ctx.Deadline()
	return pause <= longestPause && (!bounded || pause < time.Until(deadline))
}

func interrupted(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return timedOut()
	}
	return err
}

// retryAfter reads the header in both of its forms, seconds and a date. It is zero without one.
func retryAfter(header http.Header, now time.Time) time.Duration {
	value := header.Get("Retry-After")
	if seconds, err := strconv.ParseFloat(value, 64); err == nil && seconds > 0 {
		return time.Duration(min(seconds, time.Hour.Seconds()) * float64(time.Second))
	}
	if date, err := http.ParseTime(value); err == nil {
		return max(0, date.Sub(now))
	}
	return 0
}
