package ingest

import (
	"context"
	"time"

	"beckon/internal/chat"
	"beckon/internal/store"
)

// Remember stores messages from the past, of listed groups only. None of them calls the bot.
func (in *Inbox) Remember(ctx context.Context, messages []chat.Message) error {
	settings := in.Settings.Current()
	return in.DB.Write(ctx, func(tx *store.Tx) error {
		for _, message := range messages {
			a := newArrival(in, message, settings)
			if !a.isListed {
				continue
			}
			a.tx, a.isPast = tx, true
			if err := a.apply(ctx); err != nil {
				return err
			}
		}
		tx.OnCommit(in.Erasures.Ring) // Some may have expired already.
		return nil
	})
}

// addToHistory stores a message, in place of an imported copy if there is one. It returns 0 for one that is
// stored already or may not be.
func (a *arrival) addToHistory(ctx context.Context, message store.Message) (id chat.MessageID, err error) {
	imported, err := a.tx.WasImportedTo(ctx, a.group, a.Time)
	if err != nil {
		return 0, err
	}
	// Only an old message can be one that was imported and then erased: a new "ok" is not.
	if imported && (a.isPast || a.now.Sub(a.Time) > 2*time.Minute) {
		erased, err := a.tx.WasErased(ctx, message)
		if err != nil {
			return 0, err
		}
		if erased {
			return 0, nil
		}
	}
	message.ID, err = a.tx.AddMessage(ctx, message)
	if err != nil {
		return 0, err
	}
	if message.ID == 0 {
		return 0, a.handleNotStored(ctx, message, imported)
	}
	if a.Under.ID != "" {
		if err := a.tx.AddComment(ctx, message.ID, a.Under); err != nil {
			return 0, err
		}
	}
	if len(a.Media) > 0 {
		toHear := a.Kind == chat.KindVoice && a.listed.Bot.Voice && a.listed.Bot.TranscribeAll && !a.isPast
		if err := a.tx.AddAttachment(ctx, message.ID, a.Media, toHear); err != nil {
			return 0, err
		}
		a.tx.OnCommit(a.VoiceNotes.Ring)
	}
	if a.listed.Bot.Summaries.Rolling {
		a.tx.OnCommit(a.Questions.Ring)
	}
	if err := a.tx.DropStages(ctx, a.group, message.Time, message.Time); err != nil {
		return 0, err
	}
	if !imported {
		return message.ID, nil
	}
	// The copy may tie its name to a member who has opted out or asked to be forgotten.
	a.tx.OnCommit(a.Erasures.Ring)
	return message.ID, a.tx.DropImportedTwin(ctx, message)
}

// handleNotStored deals with a message that the store didn't take. Unless that is because it has it already, the
// message was deleted, edited or forgotten before it arrived, and an imported copy must go too.
func (a *arrival) handleNotStored(ctx context.Context, message store.Message, mayBeImported bool) error {
	stored, found, err := a.tx.FindMessage(ctx, a.group, message.ExternalID, message.Sender.ID)
	if err != nil {
		return err
	}
	if found && (stored.Edited.IsZero() || stored.Text == message.Text) {
		return nil
	}
	if mayBeImported {
		a.tx.OnCommit(a.Erasures.Ring)
		if err := a.tx.EraseImportedTwin(ctx, message); err != nil {
			return err
		}
	}
	return a.tx.MarkErased(ctx, message)
}
