package outbox

import (
	"context"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

const reserveRetry = 250 * time.Millisecond

// OnceSender reaches a chat by a way that has no message IDs, where a second attempt would be a second message.
type OnceSender interface {
	// Reserve gets the way to itself, or fails without having sent anything.
	Reserve() (release func(), err error)
	Send(ctx context.Context, message chat.Outgoing) error
}

// deliverOnce records a post as sent before it tries, so that no crash can have it tried again.
func (c *Courier) deliverOnce(ctx context.Context, post store.Post, group chat.GroupID, quoted store.Message) error {
	release, err := c.Phone.Reserve()
	if err != nil {
		if post.Attempts == 0 {
			c.Log.Info("send postponed", "kind", post.Kind, "error", err)
		}
		return c.DB.Write(ctx, func(tx *store.Tx) error { return tx.PostponePost(ctx, post.ID, c.DB.Now().Add(reserveRetry)) })
	}
	defer release()
	err = c.DB.Write(ctx, func(tx *store.Tx) error {
		// Whatever its kind, it is kept, to be known when it comes back as a notification.
		message := c.asStored(post, group, quoted, 0)
		message.Source = chat.SourcePhone
		if _, err := tx.AddMessage(ctx, message); err != nil {
			return err
		}
		return tx.EndPost(ctx, post, store.PostSent)
	})
	if err != nil {
		return err
	}
	if err := c.Phone.Send(ctx, chat.Outgoing{Chat: post.Chat, Text: post.Text}); err != nil {
		return c.abandon(context.WithoutCancel(ctx), post, store.PostFailed, chat.Undelivered, err.Error())
	}
	c.Log.Info("sent", "kind", post.Kind, "group", group)
	return nil
}
