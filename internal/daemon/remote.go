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

const (
	activityTopic   = "activity"
	transferTimeout = 90 * time.Second
	transferCheck   = 50 * time.Millisecond
)

// remoteLink is the link as a worker on any node reaches it.
type remoteLink struct {
	*Core
	cluster *jobs.Cluster
}

func (l remoteLink) Show(ctx context.Context, address chat.Address, activity chat.Activity) error {
	return l.cluster.Tell(ctx, activityTopic, fmt.Sprint(int(activity), " ", address))
}

// hear acts on what another node tells the one with the link.
func (b *Bot) hear(ctx context.Context, topic, note string) {
	if topic != activityTopic {
		b.heard.forLink()[topic].Ring()
		return
	}
	var activity chat.Activity
	var address chat.Address
	if _, err := fmt.Sscan(note, &activity, &address); err == nil {
		_ = b.Link.Show(ctx, address, activity) // Nothing depends on it, and it lapses by itself.
	}
}

// Download has the link's node put the bytes in a row, which goes as soon as they are read.
func (l remoteLink) Download(ctx context.Context, pointer []byte, maxBytes int64) ([]byte, error) {
	var id int64
	err := l.DB.Write(ctx, func(tx *store.Tx) (err error) {
		tx.OnCommit(l.ring.transfers.Ring)
		id, err = tx.RequestTransfer(ctx, pointer, maxBytes, time.Now().Add(transferTimeout))
		return err
	})
	if err != nil {
		return nil, err
	}
	// If this fails, the link's node drops the row when it expires.
	defer func() { _ = l.DB.Write(ctx, func(tx *store.Tx) error { return tx.DropTransfer(ctx, id) }) }()
	waiting, cancel := context.WithTimeout(ctx, transferTimeout)
	defer cancel()
	for {
		if transfer, err := l.DB.Transfer(waiting, id); err != nil || transfer.Done {
			return transfer.Data, errors.Join(err, downloadError(transfer.Failure))
		}
		select {
		case <-waiting.Done():
		case <-time.After(transferCheck):
		}
	}
}

func mediaErrors() []error {
	return []error{chat.ErrMediaExpired, chat.ErrMediaTooLarge, chat.ErrMediaCorrupt}
}

func downloadError(failure string) error {
	for _, known := range mediaErrors() {
		if failure == known.Error() {
			return known
		}
	}
	if failure == "" {
		return nil
	}
	return errors.New(failure)
}

// transfer downloads an attachment for a worker.
func (b *Bot) transfer(ctx context.Context) (time.Time, error) {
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
	for _, known := range mediaErrors() {
		if errors.Is(err, known) {
			transfer.Failure = known.Error()
		}
	}
	return time.Now(), b.DB.Write(ctx, func(tx *store.Tx) error { return tx.FinishTransfer(ctx, transfer) })
}
