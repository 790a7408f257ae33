package jobs

import (
	"context"
	"log/slog"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestRunWakesOnRingDueTimeAndAfterPanic(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		bell, start := NewBell(), time.Now()
		var calls []time.Duration
		Run(ctx, slog.New(slog.DiscardHandler), bell, func(context.Context) (time.Time, error) {
			calls = append(calls, time.Since(start))
			switch len(calls) {
			case 1:
				bell.Ring()
			case 2:
				return start.Add(time.Second), nil
			case 3:
				panic("poison")
			case 5:
				stop()
			}
			return time.Time{}, nil
		})
		afterPanic := time.Second + waitAfterFailure
		want := []time.Duration{0, 0, time.Second, afterPanic, afterPanic + longestWait}
		if !slices.Equal(calls, want) {
			t.Errorf("called at %v, want %v", calls, want)
		}
	})
}
