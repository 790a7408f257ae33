package ingest

import (
	"context"
	"errors"

	"beckon/internal/markup"
	"beckon/internal/remind"
	"beckon/internal/store"
	"beckon/internal/trigger"
)

// applyEdit replaces a text, if it is the sender's own.
func (a *arrival) applyEdit(ctx context.Context) error {
	edited, err := a.asStored(ctx)
	if err != nil {
		return err
	}
	message, found, err := a.tx.FindMessage(ctx, a.group, a.Target.ID, a.sender.ID)
	switch {
	case err != nil:
		return err
	case !found:
		// The edit overtook its message, and takes its place so that the old text is never stored.
		edited.ExternalID, edited.Edited = a.Target.ID, a.Time
		if edited.ID, err = a.tx.AddMessage(ctx, edited); err != nil || edited.ID == 0 {
			return err
		}
		return a.decide(ctx, edited)
	case message.Sender.ID != a.sender.ID || a.Time.Before(message.Edited) || message.Text == edited.Text:
		return nil
	}
	a.tx.OnCommit(a.Erasures.Ring)
	if out, err := a.tx.IsOptedOut(ctx, a.group, a.sender.ID); err != nil || out {
		return errors.Join(err, a.tx.DeleteMessage(ctx, a.group, a.Target.ID, a.sender.ID))
	}
	if err := a.tx.EditMessage(ctx, message, edited.Text, a.Time); err != nil {
		return err
	}
	if err := a.editReminder(ctx, message, edited.Text); err != nil {
		return err
	}
	// Mending a mistyped trigger calls the bot; rewording a call doesn't call it again.
	_, calledBefore := trigger.Find(message.Text, a.listed.Bot.Triggers)
	_, callsNow := trigger.Find(a.Text, a.listed.Bot.Triggers)
	if asked, err := a.tx.WasAsked(ctx, message.ID); err != nil || asked || calledBefore || !callsNow {
		return err
	}
	return a.decide(ctx, message)
}

// editReminder changes or cancels the reminder that an edited message asked for, and tells the member.
func (a *arrival) editReminder(ctx context.Context, request store.Message, newText string) error {
	bot := a.listed.Bot
	edit := remind.Edit{
		Request: request,
		Before:  trigger.Strip(request.Text, bot.Triggers),
		After:   trigger.Strip(newText, bot.Triggers),
	}
	outcome, err := remind.ApplyEdit(ctx, a.tx, bot, edit, a.now)
	if err != nil {
		return err
	}
	if outcome.Text == "" {
		return nil
	}
	return a.Outbox.Add(ctx, a.tx, store.Post{
		Cause: outcome.Cause, Kind: store.PostRemark, Chat: a.Chat,
		Text: markup.Cut(bot.Prefix+outcome.Text, bot.MaxReplyChars), Quoted: request.ID,
		Repeats: []store.Message{request}, Expires: a.now.Add(bot.StaleAfter),
	})
}

// applyDelete erases a message for its author or an admin. WhatsApp passes on anyone's delete.
func (a *arrival) applyDelete(ctx context.Context) error {
	admin, err := a.tx.IsAdmin(ctx, a.Chat, a.sender.Person)
	if err != nil {
		return err
	}
	ownPost, err := a.tx.IsOwnPost(ctx, a.Chat, a.Target.ID)
	if err != nil {
		return err
	}
	author := a.sender.ID
	if admin || ownPost && a.FromAccount {
		author = store.Anyone
	}
	a.tx.OnCommit(a.Erasures.Ring)
	return a.tx.DeleteMessage(ctx, a.group, a.Target.ID, author)
}

func (a *arrival) applyVote(ctx context.Context) error {
	if out, err := a.tx.IsOptedOut(ctx, a.group, a.sender.ID); err != nil || out {
		return err
	}
	return a.tx.SetVote(ctx, a.group, a.Target.ID, a.sender.ID, a.Choices, a.Time)
}
