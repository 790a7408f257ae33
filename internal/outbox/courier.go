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

// Sender reaches the chats. Only the Courier holds one.
type Sender interface {
	// Send returns once the message is accepted. An error that isn't chat.ErrRefused may mean that
	// it was sent all the same, so the next attempt must carry the same ID.
	Send(ctx context.Context, message chat.Outgoing) error
}

// Courier delivers the outbox, each chat's rows in order.
type Courier struct {
	*Outbox
	Sender Sender
	// Phone reaches the groups that are known through notifications.
	Phone OnceSender
}

// Work deals with the row that is due first.
func (c *Courier) Work(ctx context.Context) (time.Time, error) {
	now := c.DB.Now()
	post, found, err := c.DB.NextPost(ctx)
	// A row that is due later than any retry could be was postponed before the clock was set back.
	if wait := post.Due.Sub(now); err != nil || !found || wait > 0 && wait <= longestRetry {
		return post.Due, err
	}
	cleared, err := c.checkSend(ctx, post.Chat, post.Kind)
	switch {
	case err != nil:
		return now, err
	case cleared.refusal == chat.SwitchedOff && post.Kind.WaitsWhileOff() && now.Before(post.Expires):
		return now, c.DB.Write(ctx, func(tx *store.Tx) error { return tx.PostponePost(ctx, post.ID, now.Add(longestRetry)) })
	case cleared.refusal != "":
		return now, c.abandon(ctx, post, store.PostDropped, cleared.refusal, "")
	case now.After(post.Expires):
		return now, c.abandon(ctx, post, store.PostDropped, chat.Undelivered, "WhatsApp could not be reached in time.")
	}
	return now, c.deliver(ctx, post, cleared.group)
}

func (c *Courier) deliver(ctx context.Context, post store.Post, group chat.GroupID) error {
	quoted, found, err := c.DB.Message(ctx, post.Quoted)
	if err != nil {
		return err
	}
	if post.Quoted != 0 && !found {
		return c.abandon(ctx, post, store.PostDropped, chat.Withdrawn, "")
	}
	if _, notified := post.Chat.PhoneGroupName(); notified {
		return c.deliverOnce(ctx, post, group, quoted)
	}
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

func recordSent(ctx context.Context, tx *store.Tx, post store.Post, message store.Message) error {
	if post.Kind == store.PostAnswer || post.Kind == store.PostReminder || isPoll(post) {
		id, err := tx.AddMessage(ctx, message)
		if err != nil {
			return err
		}
		// It repeats a text that has since been edited away.
		if id == 0 {
			if err := tx.Retract(ctx, post.ExternalID); err != nil {
				return err
			}
		}
	}
	// A group may take reactions and still refuse messages.
	if post.Kind != store.PostReaction {
		if err := tx.ClearWarnings(ctx, refusalTopic(post.Chat), store.Forever()); err != nil {
			return err
		}
	}
	return tx.EndPost(ctx, post, store.PostSent)
}

func isPoll(post store.Post) bool {
	return post.Kind == store.PostPoll || post.Kind == store.PostMultiPoll
}

func (c *Courier) buildOutgoing(ctx context.Context, post store.Post, quoted store.Message) (chat.Outgoing, error) {
	outgoing := chat.Outgoing{
		Chat: post.Chat, ID: post.ExternalID, Text: post.Text, Voice: post.Voice, Under: post.Under,
		Reaction: post.Kind == store.PostReaction,
		Quote:    chat.Ref{ID: quoted.ExternalID, Author: quoted.Sender.Person}, QuoteText: quoted.Text,
	}
	switch {
	case isPoll(post) && post.Under.ID != "":
		// A comment is only text, so the question and its options are written out.
		listed, _ := c.Settings.Current().Listed(post.Chat)
		outgoing.Text = listed.Bot.Prefix + post.Text
	case isPoll(post):
		outgoing.Poll = chat.ReadPoll(post.Text)
		outgoing.Poll.Multiple = post.Kind == store.PostMultiPoll
	}
	if post.Member == 0 {
		return outgoing, nil
	}
	member, err := c.DB.Member(ctx, post.Member)
	outgoing.Mention = chat.Person{LID: member.LID, Phone: member.Phone, Name: member.Label()}
	return outgoing, err
}

// asStored is a post as history keeps it, since WhatsApp doesn't echo a device's own messages.
func (c *Courier) asStored(post store.Post, group chat.GroupID, quoted store.Message, lifetime time.Duration) store.Message {
	// WhatsApp's times are whole seconds; a finer one would sort after a reply within the same second.
	sent := c.DB.Now().Truncate(time.Second)
	if sent.Before(quoted.Time) {
		sent = quoted.Time
	}
	message := store.Message{
		Group: group, Source: chat.SourceWhatsApp, ExternalID: post.ExternalID,
		Time: sent, Kind: chat.KindText, Text: post.Text, Quoted: post.Quoted,
	}
	if len(post.Voice.Ogg) > 0 {
		message.Kind = chat.KindVoice
	}
	// A poll is in its asker's words, and belongs in searches and summaries as theirs.
	if isPoll(post) {
		message.Kind, message.Sender = chat.KindPoll, quoted.Sender
	}
	if lifetime > 0 {
		message.Expires = sent.Add(lifetime)
	}
	return message
}

func (c *Courier) abandon(
	ctx context.Context, post store.Post, end store.PostEnd, reason chat.Reason, detail string,
) error {
	return c.DB.Write(ctx, func(tx *store.Tx) error { return c.endUnsent(ctx, tx, post, end, reason, detail) })
}

func (c *Courier) endUnsent(
	ctx context.Context, tx *store.Tx, post store.Post, end store.PostEnd, reason chat.Reason, detail string,
) error {
	tx.OnCommit(func() { c.Log.Warn("not sent", "kind", post.Kind, "reason", reason, "detail", detail) })
	if err := tx.ReviseDecision(ctx, post.Decision, reason, detail); err != nil {
		return err
	}
	return tx.EndPost(ctx, post, end)
}
