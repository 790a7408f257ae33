package ingest

import (
	"cmp"
	"context"

	"beckon/internal/chat"
	"beckon/internal/markup"
	"beckon/internal/store"
)

const (
	// maxReactionChars holds the longest emoji. A sender's app can put any text there.
	maxReactionChars = 12
	maxOptionChars   = 100
	maxGuests        = 99
)

// applyReaction records a reaction. It never calls the bot.
func (a *arrival) applyReaction(ctx context.Context) error {
	isOwn, err := a.isBotsReaction(ctx)
	if err != nil {
		return err
	}
	if isOwn {
		return nil
	}
	if err := a.aimAtAlbumItem(ctx); err != nil {
		return err
	}
	if err := a.recordThumbsDown(ctx); err != nil {
		return err
	}
	if err := a.storeResponse(ctx, a.asResponse(store.Reaction, markup.Cut(a.Text, maxReactionChars))); err != nil {
		return err
	}
	return a.dropWithdrawnGap(ctx)
}

// isBotsReaction recognises the reaction with which the bot declined a question. The phone's history doesn't say
// which of the account's devices reacted, so there only the emoji tells.
func (a *arrival) isBotsReaction(ctx context.Context) (bool, error) {
	isDecline := a.FromAccount && (a.Text == chat.ShortWait || a.Text == chat.LongWait)
	if !isDecline {
		return false, nil
	}
	if a.isPast || !a.settings.WhatsApp.OwnNumber {
		return true, nil
	}
	return a.isEcho(ctx)
}

// applyEventAnswer records whether the sender comes to an event.
func (a *arrival) applyEventAnswer(ctx context.Context) error {
	response := a.asResponse(store.EventAnswer, string(a.Attendance))
	if a.Attendance == chat.Going || a.Attendance == chat.Maybe {
		response.Guests = min(max(a.Guests, 0), maxGuests)
	}
	return a.storeResponse(ctx, response)
}

// applyAddedOption adds an option to a poll.
func (a *arrival) applyAddedOption(ctx context.Context) error {
	if a.Text == "" {
		return nil
	}
	response := a.asResponse(store.AddedOption, markup.Cut(a.Text, maxOptionChars))
	response.Choice = chat.Choice(a.Text)
	response.ExternalID = a.ID
	return a.storeResponse(ctx, response)
}

func (a *arrival) asResponse(kind store.ResponseKind, text string) store.NewResponse {
	return store.NewResponse{
		Group: a.group, Target: a.Target.ID, Member: a.sender.ID, Kind: kind, Text: text,
		Time: a.Time, Stated: cmp.Or(a.Stated, a.Time),
	}
}

// storeResponse stores a response, unless its sender has opted out.
func (a *arrival) storeResponse(ctx context.Context, response store.NewResponse) error {
	optedOut, err := a.tx.IsOrWasOptedOut(ctx, a.group, a.sender.ID, a.Time)
	if err != nil {
		return err
	}
	if optedOut {
		// What this replaces would otherwise be shown again once the member opts in.
		return a.tx.WithdrawResponse(ctx, response)
	}
	return a.tx.SetResponse(ctx, response)
}
