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
			a.tx, a.past = tx, true
			if err := a.apply(ctx); err != nil {
				return err
			}
		}
		tx.OnCommit(in.Erasures.Ring) // Some may have expired already.
		return nil
	})
}

// add stores a message, in place of an imported copy if there is one. It returns 0 for one that is
// stored already or may not be.
func (a *arrival) add(ctx context.Context, message store.Message) (id chat.MessageID, err error) {
	imported, err := a.tx.WasImportedTo(ctx, a.group, a.Time)
	if err != nil {
		return 0, err
	}
	// Only an old message can be one that was imported and then erased: a new "ok" is not.
	if imported && (a.past || a.now.Sub(a.Time) > 2*time.Minute) {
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
		return 0, a.tx.MarkRefused(ctx, message)
	}
	if a.Under.ID != "" {
		if err := a.tx.AddComment(ctx, message.ID, a.Under); err != nil {
			return 0, err
		}
	}
	if len(a.Media) > 0 {
		toHear := a.Kind == chat.KindVoice && a.listed.Bot.Voice && a.listed.Bot.TranscribeAll && !a.past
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
	return message.ID, a.tx.DropImportedTwin(ctx, message)
}
