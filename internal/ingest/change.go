package ingest

import (
	"context"

	"beckon/internal/chat"
	"beckon/internal/remind"
	"beckon/internal/store"
	"beckon/internal/trigger"
)

// applyEdit replaces the text of a stored message, if the edit comes from its author.
func (a *arrival) applyEdit(ctx context.Context) error {
	edited, err := a.asStored(ctx)
	if err != nil {
		return err
	}
	original, found, err := a.tx.FindMessage(ctx, a.group, a.Target.ID, a.sender.ID)
	if err != nil {
		return err
	}
	if !found {
		return a.storeEarlyEdit(ctx, edited)
	}
	isByAuthor := original.Sender.ID == a.sender.ID
	isOutdated := a.Time.Before(original.Edited)
	if !isByAuthor || isOutdated {
		return nil
	}
	if original.Text == edited.Text && original.Preview == edited.Preview {
		// A typed name that has been made a real tag is stored as the same text.
		return a.decideIfCallAdded(ctx, original)
	}

	a.tx.OnCommit(a.Erasures.Ring)
	optedOut, err := a.tx.IsOptedOut(ctx, a.group, a.sender.ID)
	if err != nil {
		return err
	}
	if optedOut {
		// The new text may not be stored, and its author has taken the old one back. They didn't choose
		// to delete it, so they are told if a reminder goes with it.
		return a.tx.DeleteMessageBy(ctx, a.group, a.Target.ID, a.sender.ID, 0)
	}
	updated := original
	updated.Preview = edited.Preview
	updated.IsCard = edited.IsCard
	updated.Caption = edited.Caption
	if err := a.tx.EditMessage(ctx, updated, edited.Text, a.Time); err != nil {
		return err
	}
	if err := a.followEdit(ctx, original, edited); err != nil {
		return err
	}
	// A bare call that has been given its words has nothing more to wait for.
	if text, _ := a.textWithoutTrigger(); trigger.HasWords(text) {
		if err := a.endBareCall(ctx, original.ID); err != nil {
			return err
		}
	}
	return a.decideIfCallAdded(ctx, original)
}

// storeEarlyEdit stores an edit that arrived before its message. It takes that message's ID, so the old text
// is never stored.
func (a *arrival) storeEarlyEdit(ctx context.Context, edited store.Message) error {
	edited.ExternalID = a.Target.ID
	edited.Edited = a.Time
	id, err := a.tx.AddMessage(ctx, edited)
	if err != nil {
		return err
	}
	if id == 0 {
		// The message was deleted, or its author's messages may not be stored.
		return nil
	}
	edited.ID = id
	if err := a.recordComment(ctx, edited); err != nil {
		return err
	}
	return a.decide(ctx, edited)
}

// decideIfCallAdded lets an edit call the bot, if it adds a trigger or a tag that was forgotten or mistyped. An edit
// that rewords a call doesn't call it again.
func (a *arrival) decideIfCallAdded(ctx context.Context, original store.Message) error {
	_, namesBot, err := a.readName(ctx)
	if err != nil {
		return err
	}
	if !namesBot {
		return nil
	}
	wasCall, err := a.wasCall(ctx, original)
	if err != nil {
		return err
	}
	if wasCall {
		return nil
	}
	return a.decide(ctx, original)
}

// wasCall reports whether a message was a question before this edit, or called the bot by name.
func (a *arrival) wasCall(ctx context.Context, original store.Message) (bool, error) {
	asked, err := a.tx.WasAsked(ctx, original.ID)
	if err != nil {
		return false, err
	}
	if asked {
		return true, nil
	}
	_, hadName := trigger.Find(original.Typed(), a.listed.Bot.WrittenNames())
	if !hadName {
		return false, nil
	}
	// The stored text doesn't tell a real tag from a typed name, or from a tag of everybody. The decision does.
	decisions, err := a.tx.DecisionsOn(ctx, original)
	if err != nil {
		return false, err
	}
	return len(decisions) == 0 || decisions[0].Reason != chat.NotCalled, nil
}

// followEdit follows an edit in the reminders, polls and lessons that were made from the message, and tells
// the member.
func (a *arrival) followEdit(ctx context.Context, original, edited store.Message) error {
	bot := a.listed.Bot
	isAdmin, err := a.isAdmin(ctx)
	if err != nil {
		return err
	}
	reworded, err := a.rewordNote(ctx, original, edited)
	if err != nil {
		return err
	}
	edit := remind.Edit{
		Message: original,
		Before:  trigger.Strip(original.Text, bot.Triggers),
		After:   trigger.Strip(edited.Text, bot.Triggers),
		Caption: edited.Typed(),
		Preview: a.Preview,

		SenderMayNotSet: !bot.Reminders.Includes(a.isOwner(), isAdmin),
		RewordedNote:    reworded.note.ID,
	}
	outcomes, err := remind.ApplyEdit(ctx, a.tx, bot, edit, a.now)
	if err != nil {
		return err
	}
	for _, outcome := range outcomes {
		if err := outcome.Queue(ctx, a.tx, a.Outbox, bot.Prefix, original); err != nil {
			return err
		}
	}
	return a.confirmRewordedNote(ctx, reworded)
}

// applyDelete erases a message if the delete comes from its author or an admin. WhatsApp doesn't check that:
// it passes on anyone's delete.
func (a *arrival) applyDelete(ctx context.Context) error {
	admin, err := a.isAdmin(ctx)
	if err != nil {
		return err
	}
	ownPost, err := a.tx.IsOwnPost(ctx, a.Chat, a.Target.ID)
	if err != nil {
		return err
	}
	author := a.sender.ID
	if admin || (ownPost && a.FromAccount) {
		author = store.Anyone
	}
	a.tx.OnCommit(a.Erasures.Ring)
	return a.tx.DeleteMessageBy(ctx, a.group, a.Target.ID, author, a.sender.ID)
}

// applyVote records a vote in a poll, unless the voter has opted out.
func (a *arrival) applyVote(ctx context.Context) error {
	optedOut, err := a.tx.IsOrWasOptedOut(ctx, a.group, a.sender.ID, a.Time)
	if err != nil {
		return err
	}
	if optedOut {
		// The vote that this replaces would otherwise be shown again once the member opts in.
		return a.tx.WithdrawVote(ctx, a.group, a.Target.ID, a.sender.ID, a.Time)
	}
	return a.tx.SetVote(ctx, a.group, a.Target.ID, a.sender.ID, a.Choices, a.Time)
}
