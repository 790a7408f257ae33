package answer

import (
	"beckon/internal/store"
	"beckon/internal/transcript"
)

// addPins shows the pinned messages in at most a third of the budget, and returns those that it shows. Each gets an
// even share of what the later pins have left, so that a long one can't crowd out another.
func (b *promptBuilder) addPins(pins store.Pins) []store.Message {
	if len(pins.Messages) == 0 && pins.Missing == 0 {
		return nil
	}
	allowed := max(0, b.budget/3)
	left := allowed
	var shown []store.Message
	for i, message := range pins.Messages {
		share := left / transcript.TokenBudget(len(pins.Messages)-i)
		line := b.lines.Line(message, min(lineTokens, int(share)-1))
		if left.Take(line) {
			shown = append(shown, message)
			b.data.Pinned = append(b.data.Pinned, line)
		}
	}
	b.data.UnseenPins = pins.Missing + len(pins.Messages) - len(shown)
	b.budget -= allowed - left
	return shown
}
