package ingest

import (
	"context"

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
			a.tx = tx
			a.isPast = true
			if err := a.apply(ctx); err != nil {
				return err
			}
		}
		tx.OnCommit(in.Erasures.Ring) // Some may have expired already.
		return nil
	})
}
