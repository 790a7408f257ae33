package outbox

import (
	"context"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

const (
	firstRetry   = 500 * time.Millisecond
	longestRetry = 30 * time.Second
)

// Sender sends a message to a chat. Only the Courier holds one.
type Sender interface {
	// Send returns once the message is accepted. An error that isn't chat.ErrRefused may mean that
	// it was sent all the same, so the next attempt must carry the same ID.
	Send(ctx context.Context, message chat.Outgoing) error
}

// Courier delivers the outbox, each chat's posts in order. Reminders, notices and confirmations have an order of
// their own, since they wait while the bot is off.
type Courier struct {
	*Outbox
	Sender Sender
	// Phone reaches the groups that are known through notifications.
	Phone OnceSender
}

// Work sends, postpones or drops the post that is due first.
func (c *Courier) Work(ctx context.Context) (time.Time, error) {
	now := c.DB.Now()
	post, found, err := c.DB.NextPost(ctx)
	if err != nil {
		return time.Time{}, err
	}
	if !found {
		return time.Time{}, nil
	}
	// A post that is due later than any retry could be was postponed before the clock was set back. It goes now.
	wait := post.Due.Sub(now)
	if wait > 0 && wait <= longestRetry {
		return post.Due, nil
	}

	cleared, err := c.checkPost(ctx, post)
	if err != nil {
		return now, err
	}
	waitsUntilOn := cleared.refusal == chat.SwitchedOff && post.Kind.WaitsWhileOff()
	switch {
	case waitsUntilOn && now.Before(post.Expires):
		return now, c.postpone(ctx, post, longestRetry)
	case cleared.refusal != "":
		return now, c.abandon(ctx, post, store.PostDropped, cleared.refusal, "")
	case now.After(post.Expires):
		return now, c.abandon(ctx, post, store.PostDropped, chat.Undelivered, "WhatsApp could not be reached in time.")
	}
	return now, c.deliver(ctx, post, cleared.group)
}

// deliver sends a post that has passed checkSend, by the link or by the phone.
func (c *Courier) deliver(ctx context.Context, post store.Post, group chat.GroupID) error {
	quoted, found, err := c.DB.Message(ctx, post.Quoted)
	if err != nil {
		return err
	}
	if post.Quoted != 0 && !found {
		return c.abandon(ctx, post, store.PostDropped, chat.Withdrawn, "")
	}
	if _, isPhoneGroup := post.Chat.PhoneGroupName(); isPhoneGroup {
		return c.deliverOnce(ctx, post, group, quoted)
	}
	return c.deliverByLink(ctx, post, group, quoted)
}

// deliverByLink sends a post through the linked device, and records it as sent only afterwards. After a crash in
// between, it is sent again under the same ID, and WhatsApp shows it once.
func (c *Courier) deliverByLink(ctx context.Context, post store.Post, group chat.GroupID, quoted store.Message) error {
	room, _, err := c.DB.Room(ctx, post.Chat)
	if err != nil {
		return err
	}
	post.Under, err = c.announcementAbove(ctx, post)
	if err != nil {
		return err
	}
	if post.Under.ID != "" {
		post.Voice = chat.VoiceNote{} // A comment is only text.
	}
	outgoing, err := c.buildOutgoing(ctx, post, quoted)
	if err != nil {
		return err
	}
	outgoing.Lifetime = room.Lifetime
	misplaced, err := c.announcesForAMember(ctx, outgoing)
	if err != nil {
		return err
	}
	if misplaced {
		return c.abandon(ctx, post, store.PostDropped, chat.PostUnknown, "")
	}
	if err := c.Sender.Send(ctx, outgoing); err != nil {
		return c.handleSendFailure(ctx, post, err)
	}
	// What was sent is recorded even if the bot is stopping.
	ctx = context.WithoutCancel(ctx)
	return c.DB.Write(ctx, func(tx *store.Tx) error {
		tx.OnCommit(func() { c.Log.Info("sent", "kind", post.Kind, "group", group) })
		return recordSent(ctx, tx, post, c.asStored(post, group, quoted, room.Lifetime))
	})
}

// recordSent ends a post as sent. Some kinds also become part of the history.
func recordSent(ctx context.Context, tx *store.Tx, post store.Post, message store.Message) error {
	if joinsHistory(post) {
		id, err := tx.AddMessage(ctx, message)
		if err != nil {
			return err
		}
		// The store refuses a post that repeats a text which was edited meanwhile. The link must forget it too.
		if id == 0 {
			if err := tx.Retract(ctx, post.ExternalID); err != nil {
				return err
			}
		}
	}
	// A reaction that got through doesn't end a refusal: a group may take reactions and still refuse messages.
	if post.Kind != store.PostReaction {
		if err := tx.ClearWarnings(ctx, refusalTopic(post.Chat), store.Forever()); err != nil {
			return err
		}
	}
	return tx.EndPost(ctx, post, store.PostSent)
}

// postpone counts an attempt, and sets the time of the next.
func (c *Courier) postpone(ctx context.Context, post store.Post, wait time.Duration) error {
	return c.DB.Write(ctx, func(tx *store.Tx) error { return tx.PostponePost(ctx, post.ID, tx.Now().Add(wait)) })
}

// abandon is endUnsent in a transaction of its own.
func (c *Courier) abandon(
	ctx context.Context, post store.Post, end store.PostEnd, reason chat.Reason, detail string,
) error {
	return c.DB.Write(ctx, func(tx *store.Tx) error { return c.endUnsent(ctx, tx, post, end, reason, detail) })
}

// endUnsent ends a post that won't be sent, and records the reason for the "why" command.
func (c *Courier) endUnsent(
	ctx context.Context, tx *store.Tx, post store.Post, end store.PostEnd, reason chat.Reason, detail string,
) error {
	tx.OnCommit(func() { c.Log.Warn("not sent", "kind", post.Kind, "reason", reason, "detail", detail) })
	if err := tx.ReviseDecision(ctx, post.Decision, reason, detail); err != nil {
		return err
	}
	return tx.EndPost(ctx, post, end)
}
