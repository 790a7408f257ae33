package digest

import (
	"context"
	"errors"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/infer"
	"beckon/internal/store"
)

const (
	// The shares of the model's window at which the working context is folded, and folded harder.
	foldAt, squeezeAt = 0.70, 0.85
	// A new or rebuilt summary starts this many working contexts back, and not at the beginning of time.
	startContexts = 4
)

// fold is the next call of a rolling summary.
type fold struct {
	pieces []piece
	chars  int
	// earlier is the summary so far.
	earlier string
}

// Roll folds the oldest part of a group's working context into its running summary, if that is
// due. It reports whether it made a call, and whether that failed.
func (s *Summariser) Roll(ctx context.Context, bot config.Bot, group chat.GroupID) (called, failed bool, err error) {
	w, err := s.newPromptWriter(bot, store.Message{})
	if err != nil {
		return false, false, err
	}
	next, err := s.planFold(ctx, w, group)
	if err != nil || len(next.pieces) == 0 {
		return false, false, err
	}
	request, err := w.fillRequest(task{Chars: next.chars}, next.pieces)
	if err != nil {
		return false, false, err
	}
	summary := plannedCall{pieces: next.pieces}.summary(group)
	summary.Kind, summary.Level = store.SummaryRolling, 1
	outcome, err := s.Infer.Do(ctx, infer.Call{Request: request, Group: group, Purpose: store.PurposeRolling})
	if err != nil {
		return true, false, err
	}
	switch {
	case outcome.Failure == nil:
		summary.Text = outcome.Text
	case isTransient(outcome.Failure):
		return true, true, nil
	default:
		// Messages that the model can't summarise are passed over, or the summary would never move again.
		summary.Text = next.earlier
	}
	err = s.DB.Write(ctx, func(tx *store.Tx) error { return tx.AddSummary(ctx, summary) })
	if errors.Is(err, store.ErrSummaryOutdated) {
		return true, true, nil
	}
	return true, false, err
}

func (s *Summariser) planFold(ctx context.Context, w *promptWriter, group chat.GroupID) (fold, error) {
	running, exists, err := s.DB.RollingSummary(ctx, group)
	if err != nil {
		return fold{}, err
	}
	limit, end := max(1, w.bot.ContextMessages), store.Before(store.Forever())
	var pieces []piece
	var working []store.Message
	if exists {
		pieces = []piece{w.summaryPiece(running)}
		working, err = s.DB.EarliestBetween(ctx, group, running.Last, end, startContexts*limit)
	} else {
		working, err = s.DB.LatestBetween(ctx, group, store.Position{}, end, startContexts*limit)
		slices.Reverse(working)
	}
	if err != nil || len(working) == 0 {
		return fold{}, err
	}
	tokens := 0
	for _, m := range working {
		pieces = append(pieces, w.messagePiece(m))
	}
	for _, p := range pieces {
		tokens += p.tokens
	}

	// Folding more than is needed spares a call for every new message.
	chars, kept := w.stageChars(), min(limit, len(working))/2
	switch share := float64(tokens) / float64(s.Infer.Settings.Current().Model.ContextTokens); {
	case share >= squeezeAt:
		chars, kept = chars/2, kept/2
	case share >= foldAt || len(working) > limit:
	case exists && s.DB.Now().Sub(running.Created) >= w.bot.Summaries.Checkpoint:
		kept = 0
	default:
		return fold{}, nil
	}
	// It takes at least one message, or it would be made again at once.
	least := len(pieces) - len(working) + 1
	return fold{pieces[:max(least, min(len(pieces)-kept, countFitting(pieces, w.budget)))], chars, running.Text}, nil
}
