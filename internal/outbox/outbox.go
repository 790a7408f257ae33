// Package outbox is the one way out: everything that the bot sends is a row here first.
package outbox

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"beckon/internal/config"
	"beckon/internal/jobs"
	"beckon/internal/store"
)

// noticeLifetime is how long a notice waits for the link to come back.
const noticeLifetime = 72 * time.Hour

// Outbox queues what the bot says.
type Outbox struct {
	DB       *store.DB
	Settings *config.Live
	Log      *slog.Logger
	// Bell wakes the Courier.
	Bell jobs.Bell
}

// Add queues a post as part of a transaction.
func (o *Outbox) Add(ctx context.Context, tx *store.Tx, post store.Post) error {
	tx.OnCommit(o.Bell.Ring)
	return tx.AddPost(ctx, post, time.Now())
}

// Warn tells the owner of a topic in their direct chat, and reports false if they have been told
// since the topic was last cleared.
func (o *Outbox) Warn(ctx context.Context, tx *store.Tx, topic, text string) (bool, error) {
	now, settings := time.Now(), o.Settings.Current()
	raised, err := tx.RaiseWarning(ctx, topic, now)
	if err != nil || !raised {
		return false, err
	}
	link, err := tx.Link(ctx)
	if err != nil {
		return false, err
	}
	for _, address := range settings.OwnerChats(link.Account) {
		err := o.Add(ctx, tx, store.Post{
			Cause: fmt.Sprintf("warning:%s:%d:%s", topic, now.UnixMilli(), address),
			Kind:  store.PostNotice, Chat: address, Text: settings.Bot.Prefix + text, Expires: now.Add(noticeLifetime),
		})
		if err != nil {
			return false, err
		}
	}
	return true, nil
}
