package ingest

import (
	"context"

	"beckon/internal/chat"
	"beckon/internal/outbox"
	"beckon/internal/store"
)

// placeUnder makes the message a comment under an announcement, and with it every post that it causes.
func (a *arrival) placeUnder(announcement chat.Ref) {
	a.Under = announcement
	a.Outbox = outbox.Thread{Outbox: a.Inbox.Outbox, Chat: a.Chat, Under: announcement}
}

// recordComment marks a stored message that is or may be a comment, so that no group reads it as an announcement.
func (a *arrival) recordComment(ctx context.Context, message store.Message) error {
	stray, err := a.mayBeAStrayComment(ctx, message)
	if err != nil {
		return err
	}
	if a.Under.ID == "" && !stray {
		return nil
	}
	return a.tx.AddComment(ctx, message.ID, a.Under)
}

// noteUnreadableComment records why a comment got no answer. Whether it called the bot can't be known.
func (a *arrival) noteUnreadableComment(ctx context.Context) error {
	optedOut, err := a.tx.IsOptedOut(ctx, a.group, a.sender.ID)
	if err != nil {
		return err
	}
	if optedOut || a.isPast {
		return nil
	}
	a.tx.OnCommit(func() { a.Log.Info("decided", "group", a.group, "reason", chat.PostUnknown) })
	_, err = a.tx.AddDecision(ctx, store.Message{Group: a.group, Sender: a.sender}, chat.PostUnknown, a.now)
	return err
}

// mayBeAStrayComment reports whether a message in an announcement group could be a comment, although it
// names no announcement. An answer to it would go to the whole community.
func (a *arrival) mayBeAStrayComment(ctx context.Context, message store.Message) (bool, error) {
	if a.Under.ID != "" {
		return false, nil
	}
	if message.Edited.IsZero() {
		return a.tx.MayOnlyComment(ctx, a.Chat, a.sender.Person)
	}
	// An edit may have been stored in place of its original, and only the original says what it is under.
	room, _, err := a.tx.Room(ctx, a.Chat)
	return room.Announcements, err
}
