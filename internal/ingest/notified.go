package ingest

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

const (
	duplicateWindow = 72 * time.Hour
	// A notification that begins with this much of a reply is that reply, perhaps cut short.
	echoBytes = 200
)

// Notified is Receive for a phone's notification, whose ID may be empty. It says whether it was new.
func (in *Inbox) Notified(ctx context.Context, message chat.Message) (outcome chat.Reason, err error) {
	a := newArrival(in, message, in.Settings.Current())
	if !a.isListed {
		return chat.WrongGroup, in.Filtered(ctx, chat.WrongGroup, 1)
	}
	err = in.DB.Write(ctx, func(tx *store.Tx) error {
		a.tx = tx
		if outcome, err = a.notified(ctx); err != nil {
			return err
		}
		return tx.CountPosts(ctx, outcome, 1, a.now)
	})
	return outcome, err
}

// Filtered records posts that the receiver refused.
func (in *Inbox) Filtered(ctx context.Context, reason chat.Reason, count int) error {
	return in.DB.Write(ctx, func(tx *store.Tx) error { return tx.CountPosts(ctx, reason, count, time.Now()) })
}

func (a *arrival) notified(ctx context.Context) (chat.Reason, error) {
	if err := a.identify(ctx); err != nil {
		return "", err
	}
	// Android's ID may stay the same for a whole chat, so it only ever tells two equal texts apart.
	hash := sha256.Sum256(fmt.Appendf(nil, "%d %d %q %q", a.group, a.sender.ID, a.ID, a.Text))
	fresh, err := a.tx.NoteNotification(ctx, int64(binary.BigEndian.Uint64(hash[:])), a.now, a.now.Add(duplicateWindow))
	if err != nil || !fresh {
		return chat.Duplicate, err
	}
	own, err := a.tx.OwnMessagesSince(ctx, a.group, a.now.Add(-duplicateWindow))
	if err != nil || slices.ContainsFunc(own, a.repeats) {
		return chat.Duplicate, err
	}
	a.ID = ""
	return chat.Accepted, a.post(ctx)
}

// repeats recognises a reply that comes back as a notification, without its formatting.
func (a *arrival) repeats(reply store.Message) bool {
	plain := func(text string) string {
		gist := strings.NewReplacer("*", "", "_", "", "~", "", "`", "", ">", "").Replace(chat.Gist(chat.KindText, text))
		return gist[:min(len(gist), echoBytes)]
	}
	return plain(reply.Text) == plain(a.Text)
}
