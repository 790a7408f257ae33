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
	// Reserve takes the sender for one message, until release is called. If it fails, nothing has been sent.
	Reserve() (release func(), err error)
	Send(ctx context.Context, message chat.Outgoing) error
}

// deliverOnce sends a post through the phone, at most once. It records the post as sent before it tries, so that
// a crash can't lead to a second attempt.
func (c *Courier) deliverOnce(ctx context.Context, post store.Post, group chat.GroupID, quoted store.Message) error {
	release, err := c.Phone.Reserve()
	if err != nil {
		if post.Attempts == 0 {
			c.Log.Info("send postponed", "kind", post.Kind, "error", err)
		}
		return c.postpone(ctx, post, reserveRetry)
	}
	defer release()
	err = c.DB.Write(ctx, func(tx *store.Tx) error {
		// Every kind of post is stored, so that its echo is recognised among the notifications.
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
