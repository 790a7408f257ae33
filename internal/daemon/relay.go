package daemon

import (
	"context"
	"errors"
	"fmt"
	"time"

	"beckon/internal/chat"
	"beckon/internal/jobs"
	"beckon/internal/store"
)

// relay does for the other nodes what only the one with the link can.
type relay struct {
	*Bot
	// showing are the chats in which a worker is typing.
	showing map[chat.Address]bool
}

// listen acts on what other nodes tell until ctx ends, and then leaves no typing behind.
func (r relay) listen(ctx context.Context, cluster *jobs.Cluster) {
	// Cancelling a write would close the socket under everyone else.
	lasting := context.WithoutCancel(ctx)
	cluster.Listen(ctx, func(topic, note string) {
		var activity chat.Activity
		var address chat.Address
		if topic != activityTopic {
			r.heard.forLink()[topic].Ring()
		} else if _, err := fmt.Sscan(note, &activity, &address); err == nil {
			r.show(lasting, address, activity)
		}
	})
	for address := range r.showing {
		r.show(lasting, address, chat.Idle)
	}
}

func (r relay) show(ctx context.Context, address chat.Address, activity chat.Activity) {
	if r.showing[address] = true; activity == chat.Idle {
		delete(r.showing, address)
	}
	_ = r.Link.Show(ctx, address, activity) // Nothing depends on it, and it lapses by itself.
}

// serveTransfer downloads an attachment for a worker.
func (b *Bot) serveTransfer(ctx context.Context) (time.Time, error) {
	transfer, found, err := b.DB.NextTransfer(ctx, time.Now())
	// After a takeover, the worker waits for the link to come up.
	if err != nil || !found || !b.Link.Online() {
		return time.Time{}, err
	}
	if transfer.Done {
		return time.Now(), b.DB.Write(ctx, func(tx *store.Tx) error { return tx.DropTransfer(ctx, transfer.ID) })
	}
	if transfer.Data, err = b.Link.Download(ctx, transfer.Pointer, transfer.MaxBytes); err != nil {
		transfer.Failure = err.Error()
	}
	for _, known := range knownDownloadErrors() {
		if errors.Is(err, known) {
			transfer.Failure = known.Error()
		}
	}
	return time.Now(), b.DB.Write(ctx, func(tx *store.Tx) error { return tx.FinishTransfer(ctx, transfer) })
}
