package daemon

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"beckon/internal/chat"
	"beckon/internal/jobs"
	"beckon/internal/store"
	"beckon/internal/whatsapp"
)

const (
	maxSyncAttempts = 5
	// syncRetry doubles with each attempt.
	syncRetry = time.Minute
	// finishSyncTimeout bounds how long a part in memory can hold up an exit.
	finishSyncTimeout = 10 * time.Second
	syncRemedy        = `export the chat on the phone and run "beckon import"`
)

// syncWorker reads the sync parts, which are the past messages that the phone sends at pairing. It waits until
// a group is listed, since only listed groups' messages are kept.
type syncWorker struct {
	*Bot
	bell jobs.Bell

	mu sync.Mutex
	// inline are the parts that came with their content. That includes unlisted chats, so they stay in memory.
	inline []whatsapp.SyncPart
}

// SyncPart queues a part for the syncWorker.
func (e linkEvents) SyncPart(ctx context.Context, part whatsapp.SyncPart) error {
	defer e.syncParts.bell.Ring()
	if part.Inline {
		e.syncParts.mu.Lock()
		defer e.syncParts.mu.Unlock()
		e.syncParts.inline = append(e.syncParts.inline, part)
		return nil
	}
	return e.DB.Write(ctx, func(tx *store.Tx) error { return tx.AddSyncPart(ctx, part.ID, part.Notice, part.Since) })
}

func (w *syncWorker) work(ctx context.Context) (time.Time, error) {
	if len(w.Settings.Current().Groups) == 0 || !w.Link.Online() {
		return time.Time{}, nil
	}
	now := w.DB.Now()
	part, due, err := w.DB.DueSyncPart(ctx, now)
	if err != nil {
		return time.Time{}, err
	}
	if due {
		return now, w.download(ctx, part)
	}
	// The inline parts hold the newest messages, so they come last.
	return time.Time{}, w.readInlineParts(ctx)
}

// download reads a queued part, and takes it off the queue once it has been read or given up.
func (w *syncWorker) download(ctx context.Context, part store.PendingSyncPart) error {
	if part.Attempts >= maxSyncAttempts {
		w.giveUp("every attempt failed")
		return w.dropPart(ctx, part)
	}
	// The attempt is counted first, so that a part is given up even if reading it gets the process killed,
	// as a lack of memory would.
	err := w.DB.Write(ctx, func(tx *store.Tx) error {
		nextAttempt := tx.Now().Add(syncRetry << part.Attempts)
		return tx.CountSyncAttempt(ctx, part.ID, nextAttempt)
	})
	if err != nil {
		return err
	}
	if err := w.readPart(ctx, part.Notice); err != nil {
		return err
	}
	return w.dropPart(ctx, part)
}

func (w *syncWorker) dropPart(ctx context.Context, part store.PendingSyncPart) error {
	return w.DB.Write(ctx, func(tx *store.Tx) error {
		tx.OnCommit(w.inbox.Erasures.Ring)
		return tx.DropSyncPart(ctx, part.ID)
	})
}

func (w *syncWorker) readInlineParts(ctx context.Context) error {
	for _, part := range w.inlineParts() {
		if err := w.readPart(ctx, part.Notice); err != nil {
			return err
		}
		w.mu.Lock()
		w.inline = slices.Delete(w.inline, 0, 1)
		w.mu.Unlock()
	}
	return nil
}

func (w *syncWorker) inlineParts() []whatsapp.SyncPart {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.inline)
}

// readPart stores a part's messages for the listed groups. It returns an error only if another attempt could
// do better.
func (w *syncWorker) readPart(ctx context.Context, notice []byte) error {
	settings := w.Settings.Current()
	count, err := w.Link.ReadSyncPart(ctx, notice, whatsapp.SyncReader{
		Listed: func(address chat.Address) bool {
			_, listed := settings.Listed(address)
			return listed
		},
		Remember: w.inbox.Remember,
	})
	if errors.Is(err, whatsapp.ErrSyncPartLost) {
		w.giveUp(err.Error())
		return nil
	}
	if err != nil {
		return err
	}
	w.Log.Info("history taken in", "count", count)
	return nil
}

// finish reads the parts that are still in memory, before the link closes and they are lost. "beckon login"
// needs this, since it runs no workers.
func (w *syncWorker) finish() {
	ctx, cancel := context.WithTimeout(context.Background(), finishSyncTimeout)
	defer cancel()
	if len(w.inlineParts()) == 0 {
		return
	}
	if len(w.Settings.Current().Groups) == 0 {
		w.giveUp("it can't be kept until a group is listed")
		return
	}
	if err := w.readInlineParts(ctx); err != nil {
		w.giveUp(err.Error())
	}
}

func (w *syncWorker) giveUp(cause string) {
	w.Log.Error("giving up on a part of the history", "cause", cause, "remedy", syncRemedy)
}
