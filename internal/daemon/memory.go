package daemon

import (
	"context"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// quietBytes is more than the idle workers allocate between two readings, and less than an answer does.
	quietBytes = 256 << 10
	// minGarbageBytes is how much must have been allocated before another collection is worth its time.
	minGarbageBytes = 2 << 20
)

// memoryTrimmer gives memory back once a burst of work is over. Left alone, the runtime keeps twice
// the live heap in readiness, and a bot spends nearly all of its life waiting.
type memoryTrimmer struct {
	// Both are readings of all the bytes ever allocated.
	lastSeen, lastTrimmed uint64
}

func (m *memoryTrimmer) work(context.Context) (time.Time, error) {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	metrics.Read(sample)
	allocated := sample[0].Value.Uint64()
	isQuiet := allocated-m.lastSeen < quietBytes
	hasGarbage := allocated-m.lastTrimmed > minGarbageBytes
	if isQuiet && hasGarbage {
		debug.FreeOSMemory()
		m.lastTrimmed = allocated
	}
	m.lastSeen = allocated
	return time.Time{}, nil
}
