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
	// These are how often the watch tries a write without such a sign. A server is tried more often, because
	// its trouble leaves fewer signs.
	probeFileEvery   = 30 * time.Second
	probeServerEvery = 5 * time.Second
	probeTimeout     = 3 * time.Second
	// transientFaultLimit is how long a busy database or a restarting server may take before the owner is alerted.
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
	watch := &storageWatch{Core: c, onWorking: onWorking}
	return worker{"storage", nil, watch.work}
}

func (w *storageWatch) work(ctx context.Context) (time.Time, error) {
	if w.isProbeDue() {
		w.probe(ctx)
	}
	return time.Now().Add(checkStorageEvery), nil
}

func (w *storageWatch) isProbeDue() bool {
	isFailing := !w.failingSince.IsZero()
	hasNewFailures := w.DB.Failures() != w.failures
	if isFailing || hasNewFailures {
		return true
	}
	if err := w.DB.Check(); err != nil {
		return true
	}
	sinceProbe := w.DB.Now().Sub(w.probed)
	if w.Clustered() {
		return sinceProbe >= probeServerEvery
	}
	return sinceProbe >= probeFileEvery
}

// probe tries a write, and notes when writing starts or stops failing.
func (w *storageWatch) probe(ctx context.Context) {
	w.probed = w.DB.Now()
	w.failures = w.DB.Failures()
	probing, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	err := w.DB.Probe(probing)
	if ctx.Err() != nil {
		// The process is stopping, so a failure says nothing about the database.
		return
	}
	if err != nil {
		w.noteFailing(err)
		return
	}
	if !w.failingSince.IsZero() {
		w.noteWorking(ctx)
	}
}

// noteFailing logs the start of an outage, and alerts the owner unless the fault may soon end by itself.
func (w *storageWatch) noteFailing(cause error) {
	if w.failingSince.IsZero() {
		w.failingSince = w.probed
		w.Log.Error("messages can't be stored", "error", cause)
	}
	// The fileKeeper alerts about a displaced file, once it knows whether the file could be put back.
	if errors.Is(cause, store.ErrDisplaced) {
		return
	}
	isTransient := errors.Is(cause, store.ErrStuck) || postgres.IsFault(cause)
	if isTransient && w.DB.Now().Sub(w.failingSince) < transientFaultLimit {
		return
	}
	w.alertStorage(cause)
}

// alertStorage alerts the owner, unless that was done since messages could last be stored.
func (c *Core) alertStorage(cause error) {
	if c.storageAlerted.Swap(true) {
		return
	}
	c.alert(fmt.Sprintf("Beckon can't store messages: %s. Until it can, WhatsApp keeps them, "+
		"and the phone's posts are refused.", cause))
}

// noteWorking ends an outage. If the owner was alerted to it, they are now told by WhatsApp, which was
// impossible while no post could be stored.
func (w *storageWatch) noteWorking(ctx context.Context) {
	since := w.failingSince
	w.failingSince = time.Time{}
	w.Log.Info("messages can be stored again")
	w.onWorking()
	if !w.storageAlerted.Swap(false) {
		return
	}
	text := fmt.Sprintf(w.outbox.Warnings().StorageBack, w.DB.Now().Sub(since).Round(time.Second))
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
