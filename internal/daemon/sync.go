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
	historyAttempts = 5
	// historyRetry doubles with each attempt.
	historyRetry = time.Minute
	// lastHistory bounds how long a part in memory can hold up an exit.
	lastHistory   = 10 * time.Second
	historyRemedy = `export the chat on the phone and run "beckon import"`
)

// syncWorker takes in the history that the phone sends at pairing, once there are groups to take it for.
type syncWorker struct {
	*Bot
	bell jobs.Bell

	mu sync.Mutex
	// held are the parts that came inline. They hold the text of unlisted chats, so they get no row.
	held []whatsapp.SyncPart
}

func (e linkEvents) SyncPart(ctx context.Context, part whatsapp.SyncPart) error {
	defer e.history.bell.Ring()
	if part.Inline {
		e.history.mu.Lock()
		defer e.history.mu.Unlock()
		e.history.held = append(e.history.held, part)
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
		return time.Time{}, h.takeHeld(ctx)
	}
}

func (h *syncWorker) download(ctx context.Context, part store.PendingSyncPart) error {
	if part.Attempts >= historyAttempts {
		h.giveUp("every attempt failed")
	} else {
		// Counting first ends a part that gets the process killed, as a lack of memory would.
		next := time.Now().Add(historyRetry << part.Attempts)
		if err := h.DB.Write(ctx, func(tx *store.Tx) error { return tx.CountSyncAttempt(ctx, part.ID, next) }); err != nil {
			return err
		}
		if err := h.take(ctx, part.Notice); err != nil {
			return err
		}
	}
	return h.DB.Write(ctx, func(tx *store.Tx) error {
		tx.OnCommit(h.inbox.Erasures.Ring)
		return tx.DropSyncPart(ctx, part.ID)
	})
}

func (h *syncWorker) takeHeld(ctx context.Context) error {
	for _, part := range h.holding() {
		if err := h.take(ctx, part.Notice); err != nil {
			return err
		}
		h.mu.Lock()
		h.held = slices.Delete(h.held, 0, 1)
		h.mu.Unlock()
	}
	return nil
}

func (h *syncWorker) holding() []whatsapp.SyncPart {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Clone(h.held)
}

// take returns an error only if another attempt could do better.
func (h *syncWorker) take(ctx context.Context, notice []byte) error {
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
	ctx, cancel := context.WithTimeout(context.Background(), lastHistory)
	defer cancel()
	if len(h.holding()) == 0 {
		return
	}
	if len(h.Settings.Current().Groups) == 0 {
		h.giveUp("it can't be kept until a group is listed")
	} else if err := h.takeHeld(ctx); err != nil {
		h.giveUp(err.Error())
	}
}

func (h *syncWorker) giveUp(cause string) {
	h.Log.Error("giving up on a part of the history", "cause", cause, "remedy", historyRemedy)
}
