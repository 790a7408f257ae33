package daemon

import (
	"context"
	"errors"
	"fmt"
	"time"

	"beckon/internal/postgres"
	"beckon/internal/store"
)

const (
	storageWarning = "storage"
	// checkStorageEvery is how often the watch looks for a sign of trouble, which costs no write.
	checkStorageEvery = time.Second
	// These are how often it probes without such a sign. A server's trouble leaves fewer.
	probeFileEvery   = 30 * time.Second
	probeServerEvery = 5 * time.Second
	probeTimeout     = 3 * time.Second
	// transientFaultLimit is how long a busy database, or a server that restarts, may take before the owner is alerted.
	transientFaultLimit = 20 * time.Second
)

// storageWatch alerts the owner once when messages can't be stored. It keeps its state in memory, since the
// database is what has failed.
type storageWatch struct {
	*Core
	// onWorking is called when messages can be stored again.
	onWorking    func()
	probed       time.Time
	failures     int64
	failingSince time.Time
}

func (c *Core) storageWorker(onWorking func()) worker {
	return worker{"storage", nil, (&storageWatch{Core: c, onWorking: onWorking}).work}
}

func (w *storageWatch) work(ctx context.Context) (time.Time, error) {
	if w.isProbeDue() {
		w.probe(ctx)
	}
	return time.Now().Add(checkStorageEvery), nil
}

func (w *storageWatch) isProbeDue() bool {
	if !w.failingSince.IsZero() || w.DB.Failures() != w.failures || w.DB.Check() != nil {
		return true
	}
	if w.Clustered() {
		return time.Since(w.probed) >= probeServerEvery
	}
	return time.Since(w.probed) >= probeFileEvery
}

func (w *storageWatch) probe(ctx context.Context) {
	w.probed = time.Now()
	w.failures = w.DB.Failures()
	probing, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	err := w.DB.Probe(probing)
	switch {
	case ctx.Err() != nil:
	case err != nil:
		w.noteFailing(err)
	case !w.failingSince.IsZero():
		w.noteWorking(ctx)
	}
}

func (w *storageWatch) noteFailing(cause error) {
	if w.failingSince.IsZero() {
		w.failingSince = w.probed
		w.Log.Error("messages can't be stored", "error", cause)
	}
	// The keeper of the files alerts about a displaced one, when it knows whether it could be put back.
	if errors.Is(cause, store.ErrDisplaced) {
		return
	}
	mayPass := errors.Is(cause, store.ErrStuck) || postgres.IsFault(cause)
	if mayPass && time.Since(w.failingSince) < transientFaultLimit {
		return
	}
	w.alertStorage(cause)
}

// alertStorage runs alert_command, unless it has run since messages could last be stored.
func (c *Core) alertStorage(cause error) {
	if c.storageAlerted.Swap(true) {
		return
	}
	c.alert(fmt.Sprintf("Beckon can't store messages: %s. Until it can, WhatsApp keeps them, "+
		"and the phone's posts are refused.", cause))
}

// noteWorking tells the owner by WhatsApp too, which couldn't be done while nothing could be queued.
func (w *storageWatch) noteWorking(ctx context.Context) {
	since := w.failingSince
	w.failingSince = time.Time{}
	w.Log.Info("messages can be stored again")
	w.onWorking()
	if !w.storageAlerted.Swap(false) {
		return
	}
	text := fmt.Sprintf("I couldn't store messages for %s, and now I can again. The log says why.",
		time.Since(since).Round(time.Second))
	err := w.DB.Write(ctx, func(tx *store.Tx) error {
		// Another node may have told of the same outage already.
		if err := tx.ClearWarnings(ctx, storageWarning, since); err != nil {
			return err
		}
		_, err := w.outbox.Warn(ctx, tx, storageWarning, text)
		return err
	})
	if err != nil {
		w.Log.Error("could not tell the owner that messages are stored again", "error", err)
	}
}
