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

// syncWorker takes in the history that the phone sends at pairing, once there are groups to take it for.
type syncWorker struct {
	*Bot
	bell jobs.Bell

	mu sync.Mutex
	// inline are the parts that came inline. They hold the text of unlisted chats, so they get no row.
	inline []whatsapp.SyncPart
}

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

func (h *syncWorker) work(ctx context.Context) (time.Time, error) {
	if len(h.Settings.Current().Groups) == 0 || !h.Link.Online() {
		return time.Time{}, nil
	}
	now := time.Now()
	part, due, err := h.DB.DueSyncPart(ctx, now)
	switch {
	case err != nil:
		return time.Time{}, err
	case due:
		return now, h.download(ctx, part)
	default:
		// These are the newest messages, so they come last.
		return time.Time{}, h.readInlineParts(ctx)
	}
}

func (h *syncWorker) download(ctx context.Context, part store.PendingSyncPart) error {
	if part.Attempts >= maxSyncAttempts {
		h.giveUp("every attempt failed")
	} else {
		// Counting first ends a part that gets the process killed, as a lack of memory would.
		next := time.Now().Add(syncRetry << part.Attempts)
		if err := h.DB.Write(ctx, func(tx *store.Tx) error { return tx.CountSyncAttempt(ctx, part.ID, next) }); err != nil {
			return err
		}
		if err := h.readPart(ctx, part.Notice); err != nil {
			return err
		}
	}
	return h.DB.Write(ctx, func(tx *store.Tx) error {
		tx.OnCommit(h.inbox.Erasures.Ring)
		return tx.DropSyncPart(ctx, part.ID)
	})
}

func (h *syncWorker) readInlineParts(ctx context.Context) error {
	for _, part := range h.inlineParts() {
		if err := h.readPart(ctx, part.Notice); err != nil {
			return err
		}
		h.mu.Lock()
		h.inline = slices.Delete(h.inline, 0, 1)
		h.mu.Unlock()
	}
	return nil
}

func (h *syncWorker) inlineParts() []whatsapp.SyncPart {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.inline)
}

// readPart returns an error only if another attempt could do better.
func (h *syncWorker) readPart(ctx context.Context, notice []byte) error {
	settings := h.Settings.Current()
	count, err := h.Link.ReadSyncPart(ctx, notice, whatsapp.SyncReader{
		Listed: func(address chat.Address) bool {
			_, listed := settings.Listed(address)
			return listed
		},
		Remember: h.inbox.Remember,
	})
	switch {
	case errors.Is(err, whatsapp.ErrSyncPartLost):
		h.giveUp(err.Error())
	case err != nil:
		return err
	default:
		h.Log.Info("history taken in", "count", count)
	}
	return nil
}

// finish is the last chance for the parts in memory, as after a login with groups already listed.
func (h *syncWorker) finish() {
	ctx, cancel := context.WithTimeout(context.Background(), finishSyncTimeout)
	defer cancel()
	if len(h.inlineParts()) == 0 {
		return
	}
	if len(h.Settings.Current().Groups) == 0 {
		h.giveUp("it can't be kept until a group is listed")
	} else if err := h.readInlineParts(ctx); err != nil {
		h.giveUp(err.Error())
	}
}

func (h *syncWorker) giveUp(cause string) {
	h.Log.Error("giving up on a part of the history", "cause", cause, "remedy", syncRemedy)
}
