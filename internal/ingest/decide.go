package ingest

import (
	"context"
	"fmt"
	"time"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/store"
	"beckon/internal/throttle"
)

// reactionPause keeps someone who calls again and again from making the bot noisy.
const reactionPause = time.Minute

// decide records why a stored message is or isn't answered, and queues it if it is.
func (a *arrival) decide(ctx context.Context, message store.Message) error {
	call, err := a.readCall(ctx, message)
	if err != nil {
		return err
	}
	reason := call.silence
	if reason == "" {
		if reason, err = a.admit(ctx, call); err != nil {
			return err
		}
	}
	decision, err := a.tx.AddDecision(ctx, message, reason, a.now)
	if err != nil {
		return err
	}
	if reason != chat.NotCalled {
		a.tx.OnCommit(func() { a.Log.Info("decided", "group", a.group, "message", message.ID, "reason", reason) })
	}
	if reason != chat.Queued {
		return a.react(ctx, message, reason)
	}
	if err := a.tx.EndRequest(ctx, a.group, a.sender.ID); err != nil {
		return err
	}
	a.tx.OnCommit(a.Questions.Ring)
	return a.tx.AddQuestion(ctx, message, decision, a.Time, a.now)
}

// admit gives the reason to refuse a call, or chat.Queued.
func (a *arrival) admit(ctx context.Context, call call) (chat.Reason, error) {
	bot := a.listed.Bot
	off, err := a.tx.IsOff(ctx, a.group)
	switch {
	case err != nil:
		return "", err
	case bot.Mode == config.ModeObserve:
		return chat.Observing, nil
	case a.now.Sub(a.Time) > bot.StaleAfter:
		return chat.Stale, nil
	case off:
		return chat.SwitchedOff, nil
	case !bot.MayCall(a.sender.Person):
		return chat.NotACaller, nil
	}
	limits := throttle.Limits{HourlyCap: bot.HourlyCap, DailyCap: bot.DailyCap, MaxPending: bot.MaxPending}
	if call.answers == "" {
		limits.Cooldown, limits.GroupCooldown = bot.Cooldown, bot.GroupCooldown
	}
	usage, err := a.tx.Usage(ctx, a.group, a.sender.ID, a.now, bot.Location)
	return limits.Check(usage, a.Time), err
}

// react shows the asker that a throttle refused them: an hourglass for a moment, sleep for longer.
func (a *arrival) react(ctx context.Context, message store.Message, reason chat.Reason) error {
	var emoji string
	switch reason {
	case chat.Cooldown, chat.GroupCooldown, chat.QueueFull:
		emoji = "⏳"
	case chat.HourlyCap, chat.DailyCap:
		emoji = "💤"
	default:
		return nil
	}
	return a.Outbox.Add(ctx, a.tx, store.Post{
		Cause: fmt.Sprintf("reaction:%d:%d:%d", a.group, a.sender.ID, a.now.Truncate(reactionPause).Unix()),
		Kind:  store.PostReaction, Chat: a.Chat, Text: emoji, Quoted: message.ID, Expires: a.now.Add(reactionPause),
	})
}
