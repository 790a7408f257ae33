package daemon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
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

// Download asks the node that has the link to put an attachment's bytes in a row, and waits for them.
// The row is deleted as soon as it has been read.
func (l remoteLink) Download(ctx context.Context, pointer []byte, maxBytes int64) ([]byte, error) {
	var id int64
	err := l.DB.Write(ctx, func(tx *store.Tx) (err error) {
		tx.OnCommit(l.ring.transfers.Ring)
		id, err = tx.RequestTransfer(ctx, pointer, maxBytes, tx.Now().Add(transferTimeout))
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
			return transfer.Data, decodeDownloadError(transfer.Failure)
		}
		select {
		case <-waiting.Done():
			// While the link is up, its node finishes every transfer, if only with a failure. So the link is down.
			return nil, cmp.Or(ctx.Err(), chat.ErrOffline)
		case <-time.After(transferCheck):
		}
	}
}

// knownDownloadErrors are those that a worker tells apart, so they must survive being stored as text.
func knownDownloadErrors() []error {
	return []error{chat.ErrMediaExpired, chat.ErrMediaTooLarge, chat.ErrMediaCorrupt, chat.ErrOffline}
}

// encodeDownloadError returns the text under which a download's error is stored. If it is several of the known
// ones, the last of them counts.
func encodeDownloadError(err error) string {
	for _, known := range slices.Backward(knownDownloadErrors()) {
		if errors.Is(err, known) {
			return known.Error()
		}
	}
	return err.Error()
}

// decodeDownloadError turns a stored failure back into its error. An empty one is nil.
func decodeDownloadError(failure string) error {
	if failure == "" {
		return nil
	}
	for _, known := range knownDownloadErrors() {
		if failure == known.Error() {
			return known
		}
	}
	return errors.New(failure)
}
