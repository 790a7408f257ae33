package remind

import (
	"context"
	"fmt"

	"beckon/internal/chat"
	"beckon/internal/language"
	"beckon/internal/store"
)

// queueConfirmations confirms the reminders whose confirmation was erased while it waited, as it is when the
// request disappears or another reminder in the same post loses a source.
func (w Worker) queueConfirmations(ctx context.Context) error {
	reminders, err := w.DB.UnconfirmedReminders(ctx)
	if err != nil {
		return err
	}
	for _, reminder := range reminders {
		to, canSend, err := w.findDestination(ctx, reminder.Group)
		if err != nil {
			return err
		}
		if !canSend {
			continue
		}
		err = w.DB.Write(ctx, func(tx *store.Tx) error { return w.queueConfirmation(ctx, tx, reminder.ID, to) })
		if err != nil {
			return err
		}
	}
	return nil
}

// queueConfirmation adds a post that quotes nothing, because the request may have gone.
func (w Worker) queueConfirmation(ctx context.Context, tx *store.Tx, id int64, to destination) error {
	wasWaiting, err := tx.MarkConfirmed(ctx, id)
	if err != nil {
		return err
	}
	if !wasWaiting {
		return nil
	}
	r, _, err := tx.Reminder(ctx, id)
	if err != nil {
		return err
	}
	say := language.ForLater(to.bot, r.Lang)
	text := fmt.Sprintf(say.Reminders.Set, Describe(r, to.bot.Location, say.Lang))
	post := store.Post{
		// MarkConfirmed keeps it from being queued twice, so the cause need only be new.
		Cause: fmt.Sprintf("confirmation:%d:%s", r.ID, chat.NewOutgoingID()),
		Kind:  store.PostConfirmation, Chat: to.address, Under: r.Under, Member: r.Member.ID,
		Text: to.bot.Prefix + "@" + r.Member.Label() + " " + text,
	}
	if err := w.Add(ctx, tx, post); err != nil {
		return err
	}
	return tx.AddReminderPost(ctx, r, post.Cause)
}
