package phone

import (
	"context"
	"log/slog"
	"sync"
	"time"

	"beckon/internal/chat"
)

const tallyInterval = time.Second

// tally counts the refusals that no rate limit bounds, so that a flood of them costs few writes.
type tally struct {
	inbox Inbox
	log   *slog.Logger
	wake  chan struct{}

	mu     sync.Mutex
	counts map[chat.Reason]int
}

func newTally(inbox Inbox, log *slog.Logger) *tally {
	return &tally{inbox: inbox, log: log, wake: make(chan struct{}, 1), counts: map[chat.Reason]int{}}
}

func (t *tally) add(reason chat.Reason) {
	t.mu.Lock()
	t.counts[reason]++
	t.mu.Unlock()
	select {
	case t.wake <- struct{}{}:
	default:
	}
}

// flushUntilDone stores the counts until ctx ends. A single refusal is stored at once, a flood once in each
// interval, and what is left at the end.
func (t *tally) flushUntilDone(ctx context.Context) {
	defer t.flush(ctx)
	for {
		select {
		case <-ctx.Done():
			return
		case <-t.wake:
		}
		t.flush(ctx)
		select {
		case <-ctx.Done():
			return
		case <-time.After(tallyInterval):
		}
	}
}

func (t *tally) flush(ctx context.Context) {
	t.mu.Lock()
	counts := t.counts
	t.counts = map[chat.Reason]int{}
	t.mu.Unlock()
	for reason, count := range counts {
		t.write(ctx, reason, count)
	}
}

// write stores a count. A failure is only logged, since the refusal stands whether or not it is counted.
func (t *tally) write(ctx context.Context, reason chat.Reason, count int) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), storeTimeout)
	defer cancel()
	if err := t.inbox.Filtered(ctx, reason, count); err != nil {
		t.log.Error("refused posts were not counted", "reason", reason, "count", count, "error", err)
	}
}
