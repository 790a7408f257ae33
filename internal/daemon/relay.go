package daemon

import (
	"context"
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

// listen acts on other nodes' notes until ctx ends. Then it stops showing the bot as typing anywhere.
func (r relay) listen(ctx context.Context, cluster *jobs.Cluster) {
	// Cancelling a write to WhatsApp would close the socket, which everything else uses too.
	uncancelled := context.WithoutCancel(ctx)
	cluster.Listen(ctx, func(topic, note string) {
		if topic != activityTopic {
			r.heard.forLink()[topic].Ring()
			return
		}
		var activity chat.Activity
		var address chat.Address
		if _, err := fmt.Sscan(note, &activity, &address); err != nil {
			return
		}
		r.show(uncancelled, address, activity)
	})
	for address := range r.showing {
		r.show(uncancelled, address, chat.Idle)
	}
}

// show shows an activity in a chat, and remembers the chat until the activity there is idle.
func (r relay) show(ctx context.Context, address chat.Address, activity chat.Activity) {
	if activity == chat.Idle {
		delete(r.showing, address)
	} else {
		r.showing[address] = true
	}
	_ = r.Link.Show(ctx, address, activity) // Nothing depends on it, and it lapses by itself.
}

// serveTransfer downloads the next attachment that a worker on some node has asked for, or drops an expired row.
func (b *Bot) serveTransfer(ctx context.Context) (time.Time, error) {
	transfer, found, err := b.DB.NextTransfer(ctx, b.DB.Now())
	if err != nil {
		return time.Time{}, err
	}
	// After a takeover, the worker waits for the link to come up.
	if !found || !b.Link.Online() {
		return time.Time{}, nil
	}
	if transfer.Done {
		return time.Now(), b.DB.Write(ctx, func(tx *store.Tx) error { return tx.DropTransfer(ctx, transfer.ID) })
	}
	transfer.Data, err = b.Link.Download(ctx, transfer.Pointer, transfer.MaxBytes)
	if err != nil {
		transfer.Failure = encodeDownloadError(err)
	}
	return time.Now(), b.DB.Write(ctx, func(tx *store.Tx) error { return tx.FinishTransfer(ctx, transfer) })
}
