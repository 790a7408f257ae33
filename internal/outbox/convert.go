package outbox

import (
	"context"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// buildOutgoing converts a post to what the Sender takes.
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
	// A voice note shows no text, so nobody would see why they were notified.
	if post.Kind == store.PostAnswer && len(post.Voice.Ogg) == 0 {
		tags, err := c.DB.Tags(ctx, post.ExternalID)
		if err != nil {
			return chat.Outgoing{}, err
		}
		outgoing.Tags = tags
	}
	if post.Member == 0 {
		return outgoing, nil
	}
	member, err := c.DB.Member(ctx, post.Member)
	if err != nil {
		return chat.Outgoing{}, err
	}
	outgoing.Mention = chat.Person{LID: member.LID, Phone: member.Phone, Name: member.Label()}
	return outgoing, nil
}

// asStored converts a sent post to a message of the history. WhatsApp doesn't send a device its own messages,
// so the history gets them only from here.
func (c *Courier) asStored(
	post store.Post, group chat.GroupID, quoted store.Message, lifetime time.Duration,
) store.Message {
	// WhatsApp's times are whole seconds; a finer one would sort after a reply within the same second.
	sent := c.DB.Now().Truncate(time.Second)
	// An answer never sorts before its question, even if our clock is behind WhatsApp's.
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
		message.Kind = chat.KindPoll
		message.Sender = quoted.Sender
	}
	if lifetime > 0 {
		message.Expires = sent.Add(lifetime)
	}
	if post.Chat.IsDirect() {
		message.Expires = quoted.Expires
	}
	return message
}

func isPoll(post store.Post) bool {
	return post.Kind == store.PostPoll || post.Kind == store.PostMultiPoll
}

func joinsHistory(post store.Post) bool {
	kind := post.Kind
	return kind == store.PostAnswer || kind == store.PostConfirmation || kind == store.PostReminder || isPoll(post)
}
