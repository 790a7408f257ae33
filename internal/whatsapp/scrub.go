package whatsapp

import (
	"context"

	beckonstore "beckon/internal/store"
)

// startScrubber runs scrubWhenQuiet in the background until stopScrubber is called.
func (k *keyFile) startScrubber(ctx context.Context, timing timing) {
	ctx, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stopped := make(chan struct{})
	k.stopScrubber = func() {
		cancel()
		<-stopped
	}
	raise(k.dirty) // The last run may have been killed before it could scrub.
	go func() {
		defer close(stopped)
		k.scrubWhenQuiet(ctx, timing)
	}()
}

// scrubWhenQuiet removes erased text from the write-ahead log whenever there is a pause in the traffic.
func (k *keyFile) scrubWhenQuiet(ctx context.Context, timing timing) {
	quiet := timing.scrubQuiet
	for {
		select {
		case <-k.dirty:
		case <-ctx.Done():
			return
		}
		if err := awaitQuiet(ctx, k.dirty, quiet, timing.maxScrub); err != nil {
			return
		}
		err := k.flush(ctx)
		if ctx.Err() != nil {
			return
		}
		if err != nil {
			k.log.Warn("will try again to flush erased text", "error", err)
			quiet = min(2*quiet, timing.maxScrub)
			raise(k.dirty)
			continue
		}
		quiet = timing.scrubQuiet
	}
}

// flush empties SQLite's write-ahead log. It does nothing on PostgreSQL, which manages its own files.
func (k *keyFile) flush(ctx context.Context) error {
	if k.dialect != "sqlite" {
		return nil
	}
	return beckonstore.EmptyLog(ctx, k.db)
}
