package daemon

import (
	"cmp"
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
		transfer, err := l.DB.Transfer(ctx, id)
		if err != nil {
			return nil, err
		}
		if transfer.Done {
			return transfer.Data, downloadError(transfer.Failure)
		}
		select {
		case <-waiting.Done():
			// The link's node answers every request while its link is up, if only with a failure.
			return nil, cmp.Or(ctx.Err(), chat.ErrOffline)
		case <-time.After(transferCheck):
		}
	}
}

func knownDownloadErrors() []error {
	return []error{chat.ErrMediaExpired, chat.ErrMediaTooLarge, chat.ErrMediaCorrupt, chat.ErrOffline}
}

func downloadError(failure string) error {
	for _, known := range knownDownloadErrors() {
		if failure == known.Error() {
			return known
		}
	}
	if failure == "" {
		return nil
	}
	return errors.New(failure)
}
