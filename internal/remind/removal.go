package remind

import (
	"context"
	"fmt"

	"beckon/internal/language"
	"beckon/internal/store"
)

// queueRemovals tells members of the reminders and polls that went with one of their sources.
func (w Worker) queueRemovals(ctx context.Context) error {
	removals, err := w.DB.Removals(ctx)
	if err != nil {
		return err
	}
	for _, removal := range removals {
		to, canSend, err := w.findDestination(ctx, removal.Group)
		if err != nil {
			return err
		}
		if !canSend {
			continue
		}
		err = w.DB.Write(ctx, func(tx *store.Tx) error { return w.queueRemoval(ctx, tx, removal, to) })
		if err != nil {
			return err
		}
	}
	return nil
}

// queueRemoval adds a post that quotes nothing, because the request may have the words that were taken back.
func (w Worker) queueRemoval(ctx context.Context, tx *store.Tx, removal store.Removal, to destination) error {
	isUntold, err := tx.EndRemoval(ctx, removal.ID)
	if err != nil {
		return err
	}
	if !isUntold {
		return nil
	}
	say := language.ForLater(to.bot, removal.Lang).Reminders
	text := say.PollSourceGone
	if removal.Reminder != 0 {
		text = fmt.Sprintf(say.SourceGone, removal.Reminder)
	}
	return w.Add(ctx, tx, store.Post{
		Cause: fmt.Sprintf("removal:%d", removal.ID),
		Kind:  store.PostConfirmation, Chat: to.address, Under: removal.Under, Member: removal.Member.ID,
		Text: to.bot.Prefix + "@" + removal.Member.Label() + " " + text,
	})
}
