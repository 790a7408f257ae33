package daemon

import (
	"context"
	"sync"
	"time"

	"beckon/internal/chat"
)

// statusKeeper records a change of the link's state later, if the database fails at the time. The link tells of
// each change once, so a full disk would otherwise leave "connecting" or "connected" standing for good.
type statusKeeper struct {
	linkEvents

	mu         sync.Mutex
	unrecorded *chat.LinkStatus
}

// Status records the link's state. If that fails, it keeps the state for work to try again.
func (k *statusKeeper) Status(ctx context.Context, status chat.LinkStatus) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	k.unrecorded = &status
	return k.record(ctx)
}

func (k *statusKeeper) work(ctx context.Context) (time.Time, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if k.unrecorded == nil {
		return time.Time{}, nil
	}
	return time.Time{}, k.record(ctx)
}

func (k *statusKeeper) record(ctx context.Context) error {
	if err := k.linkEvents.Status(ctx, *k.unrecorded); err != nil {
		return err
	}
	k.unrecorded = nil
	return nil
}
