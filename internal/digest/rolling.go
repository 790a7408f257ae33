package digest

import (
	"context"
	"errors"
	"slices"

	"beckon/internal/chat"
	"beckon/internal/config"
	"beckon/internal/infer"
	"beckon/internal/model"
	"beckon/internal/store"
)

const (
	// When the running summary and the messages after it take foldAt of the model's window, the older of those
	// messages are folded into it. At squeezeAt more of them are, and the summary is made shorter.
	foldAt, squeezeAt = 0.70, 0.85
	// A new or rebuilt summary starts this many times context_messages back, and not at the beginning of time.
	startContexts = 4
)

// fold is the next call of a running summary, which rewrites it with some more messages.
type fold struct {
	// pieces are the summary so far, if there is one, and then the messages. It has none if no fold is due.
	pieces  []piece
	request model.Request
	// earlier is the text of the summary so far.
	earlier string
}

// makeFold calls the model, and reports whether a new running summary was saved.
func (s *Summariser) makeFold(ctx context.Context, group chat.GroupID, next fold) (bool, error) {
	responses, err := s.responsesRead(ctx, next.pieces)
	if errors.Is(err, store.ErrSummaryOutdated) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	outcome, err := s.Infer.Do(ctx, infer.Call{Request: next.request, Group: group, Purpose: store.PurposeRolling})
	if err != nil {
		return false, err
	}
	summary := plannedCall{pieces: next.pieces}.summary(group)
	summary.Kind = store.SummaryRolling
	summary.Level = 1
	summary.Responses = responses
	switch {
	case outcome.Failure == nil:
		summary.Text = outcome.Text
	case isTransient(outcome.Failure):
		return false, nil
	default:
		// Messages that the model can't summarise are passed over, or the summary would never move again.
		summary.Text = next.earlier
	}
	err = s.DB.Write(ctx, func(tx *store.Tx) error { return tx.AddSummary(ctx, summary) })
	if errors.Is(err, store.ErrSummaryOutdated) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	return true, nil
}

// planFold decides whether messages are to be folded into a group's running summary now, and which.
func (s *Summariser) planFold(ctx context.Context, bot config.Bot, group chat.GroupID) (fold, error) {
	w, err := s.newPromptWriter(ctx, bot, group, store.Message{})
	if err != nil {
		return fold{}, err
	}
	running, exists, err := s.DB.RollingSummary(ctx, group)
	if err != nil {
		return fold{}, err
	}
	contextMessages := max(1, bot.ContextMessages)
	unfolded, err := s.unfoldedMessages(ctx, group, running, startContexts*contextMessages)
	if err != nil {
		return fold{}, err
	}
	if len(unfolded) == 0 {
		return fold{}, nil
	}
	if err := s.loadResponses(ctx, w, unfolded); err != nil {
		return fold{}, err
	}
	var pieces []piece
	if exists {
		pieces = append(pieces, w.summaryPiece(running))
	}
	for _, m := range unfolded {
		pieces = append(pieces, w.messagePiece(m))
	}

	// Only half of the messages are left out, which spares a call for every new one.
	leftOut := min(contextMessages, len(unfolded)) / 2
	chars := w.stageChars()
	shareOfWindow := float64(totalTokens(pieces)) / float64(s.Infer.Settings.Current().Model.ContextTokens)
	switch {
	case shareOfWindow >= squeezeAt:
		leftOut /= 2
		chars /= 2
	case shareOfWindow >= foldAt || len(unfolded) > contextMessages:
		// The usual fold.
	case exists && s.DB.Now().Sub(running.Created) >= bot.Summaries.Checkpoint:
		leftOut = 0
	default:
		return fold{}, nil
	}
	// A fold takes at least one message, or it would be made again at once.
	throughFirstMessage := len(pieces) - len(unfolded) + 1
	pieces = pieces[:max(throughFirstMessage, min(len(pieces)-leftOut, countFitting(pieces, w.budget)))]
	request, err := w.fillRequest(task{Chars: chars}, pieces)
	if err != nil {
		return fold{}, err
	}
	return fold{pieces: pieces, request: request, earlier: running.Text}, nil
}

// unfoldedMessages returns the first messages after a running summary or, if that is zero, the group's last.
func (s *Summariser) unfoldedMessages(
	ctx context.Context, group chat.GroupID, running store.Summary, limit int,
) ([]store.Message, error) {
	end := store.Before(store.Forever())
	if running.Count > 0 {
		return s.DB.EarliestBetween(ctx, group, running.Last, end, limit)
	}
	latest, err := s.DB.LatestBetween(ctx, group, store.Position{}, end, limit)
	if err != nil {
		return nil, err
	}
	slices.Reverse(latest)
	return latest, nil
}
