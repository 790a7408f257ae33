// Package outbox is the one way out: everything that the bot sends is a row here first.
package outbox

import (
	"context"
	"fmt"
	"log/slog"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/jobs"
	"beckon/internal/language"
	"beckon/internal/markup"
	"beckon/internal/phrase"
	"beckon/internal/store"
)

const (
	// noticeLifetime is how long a notice waits for the link to come back.
	noticeLifetime = 72 * time.Hour
	// reactionPause is the span in which a member gets one reaction at most, however often they call the bot.
	reactionPause = time.Minute
)

// Outbox queues what the bot says.
type Outbox struct {
	DB       *store.DB
	Settings *config.Live
	Log      *slog.Logger
	// Bell wakes the Courier.
	Bell jobs.Bell
}

// Render formats a model's Markdown as one of the bot's posts.
func Render(bot config.Bot, markdown string) string {
	options := markup.Options{Prefix: bot.Prefix, MaxChars: bot.MaxReplyChars, PlainDashes: bot.PlainDashes}
	return markup.Render(markdown, options)
}

// Add queues a post as part of a transaction.
func (o *Outbox) Add(ctx context.Context, tx *store.Tx, post store.Post) error {
	tx.OnCommit(o.Bell.Ring)
	return tx.AddPost(ctx, post, o.DB.Now())
}

// Decline reacts to a message that a limit refused: with an hourglass if the wait is short, and with a sleep sign
// if it is long. It does nothing for any other reason, or in a phone group, where the bot can't react.
func (o *Outbox) Decline(
	ctx context.Context, tx *store.Tx, address chat.Address, message store.Message, reason chat.Reason,
) error {
	if _, isPhoneGroup := address.PhoneGroupName(); isPhoneGroup {
		return nil
	}
	var emoji string
	switch reason {
	case chat.Cooldown, chat.GroupCooldown, chat.QueueFull, chat.LongExchange:
		emoji = chat.ShortWait
	case chat.HourlyCap, chat.DailyCap, chat.OverBudget:
		emoji = chat.LongWait
	default:
		return nil
	}
	now := o.DB.Now()
	// The outbox takes one post for each cause, so this allows one reaction in each span.
	span := now.Truncate(reactionPause).Unix()
	return o.Add(ctx, tx, store.Post{
		Cause: fmt.Sprintf("reaction:%d:%d:%d", message.Group, message.Sender.ID, span),
		Kind:  store.PostReaction, Chat: address, Text: emoji, Quoted: message.ID, Expires: now.Add(reactionPause),
	})
}

// Warnings are the texts for Warn, in the owners' language.
func (o *Outbox) Warnings() phrase.Warnings { return language.ForOwners(o.Settings.Current()) }

// Warn tells the owner of a topic in their direct chat, and reports false if they have been told
// since the topic was last cleared.
func (o *Outbox) Warn(ctx context.Context, tx *store.Tx, topic, text string) (bool, error) {
	link, err := tx.Link(ctx)
	if err != nil {
		return false, err
	}
	return o.warnChats(ctx, tx, o.Settings.Current().OwnerChats(link.Account), topic, text)
}

// warnChats is Warn for the given chats.
func (o *Outbox) warnChats(ctx context.Context, tx *store.Tx, chats []chat.Address, topic, text string) (bool, error) {
	now := o.DB.Now()
	raised, err := tx.RaiseWarning(ctx, topic, now)
	if err != nil {
		return false, err
	}
	if !raised {
		return false, nil
	}
	for _, address := range chats {
		err := o.Add(ctx, tx, store.Post{
			Cause: fmt.Sprintf("warning:%s:%d:%s", topic, now.UnixMilli(), address),
			Kind:  store.PostNotice, Chat: address,
			Text: o.Settings.Current().Bot.Prefix + text, Expires: now.Add(noticeLifetime),
		})
		if err != nil {
			return false, err
		}
	}
	return true, nil
}
