package ingest

import (
	"context"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// changeDirectMessage follows an owner's edit or delete in their direct chat. One of a message that isn't stored, such
// as a note to self, leaves no record.
func (a *arrival) changeDirectMessage(ctx context.Context) error {
	return a.DB.Write(ctx, func(tx *store.Tx) error {
		a.tx = tx
		original, found, err := tx.FindMessage(ctx, a.group, a.Target.ID, a.sender.ID)
		if err != nil {
			return err
		}
		if !found {
			return nil
		}
		tx.OnCommit(a.Erasures.Ring)
		if a.Action == chat.Edit && !original.FromBot() {
			return a.editDirectQuestion(ctx, original)
		}
		return a.eraseDirectMessage(ctx)
	})
}

// editDirectQuestion gives a question its new words. It is erased if those no longer call the bot, or are about
// another group.
func (a *arrival) editDirectQuestion(ctx context.Context, original store.Message) error {
	if a.Time.Before(original.Edited) {
		return nil
	}
	text, callsBot := a.readDirectCall()
	before, err := a.tx.GroupAskedAbout(ctx, original.ID)
	if err != nil {
		return err
	}
	about, rest, err := a.chooseSubject(ctx, text, before)
	if err != nil {
		return err
	}
	if !callsBot || about.id != before.ID {
		return a.eraseDirectMessage(ctx)
	}
	edited := a.withTyped(original, rest)
	newText := edited.Text
	// The store needs the old text, to erase what was made from it.
	edited.Text = original.Text
	return a.tx.EditMessage(ctx, edited, newText, a.Time)
}

func (a *arrival) eraseDirectMessage(ctx context.Context) error {
	return a.tx.DeleteMessageBy(ctx, a.group, a.Target.ID, store.Anyone, a.sender.ID)
}
