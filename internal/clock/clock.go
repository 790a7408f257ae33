// Package clock separates the two uses of time: what time it is, which a test may fix, and how long work has taken.
package clock

import "time"

// Clock tells the time. The real one is time.Now.
type Clock func() time.Time

// Stopwatch starts measuring real time, whatever any Clock says. The function that it returns reads it.
func Stopwatch() (elapsed func() time.Duration) {
	began := time.Now()
	return func() time.Duration { return time.Since(began) }
}
