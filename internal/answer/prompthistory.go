package answer

import (
	"slices"

	"beckon/internal/store"
	"beckon/internal/transcript"
)

// addHistory adds the recent messages, newest first. The older ones then get at most recallTokens: all of them if
// they fit, and otherwise the passages that a search found.
func (b *promptBuilder) addHistory(found promptContext, question store.Message, recallTokens transcript.TokenBudget) {
	// In a small window the recent messages would take everything, so up to half is kept back from them.
	keptBack := min(b.budget/2, transcript.TokenBudget(len(found.passages))*lineTokens, recallTokens)
	b.budget -= keptBack
	newestFirst := slices.Clone(found.recent)
	slices.Reverse(newestFirst)
	b.data.Recent = inChatOrder(b.takeLines(newestFirst))
	b.budget += keptBack
	hasAllRecent := len(b.data.Recent) == len(found.recent)

	// The quoted message may stand among the recent ones, to show its place, but a search doesn't bring it again.
	b.markShown(question)
	if b.data.Quoted != "" {
		b.markShown(found.quoted)
	}

	notForRecall := max(0, b.budget-recallTokens)
	b.budget -= notForRecall
	b.isWhole = found.isShort && hasAllRecent && b.fitsWhole(found.older)
	b.data.IsWhole = b.isWhole
	recalled := slices.Concat(found.passages...)
	if b.isWhole {
		recalled = found.older
	}
	b.data.Recalled = inChatOrder(b.takeLines(recalled))
	b.budget += notForRecall
}

// fitsWhole reports whether the budget holds all of these messages.
func (b *promptBuilder) fitsWhole(messages []store.Message) bool {
	left := b.budget
	for _, message := range messages {
		if !left.Take(b.lines.Line(message, lineTokens)) {
			return false
		}
	}
	return true
}

// placedLine is a message's line with its place in the history.
type placedLine struct {
	place store.Position
	line  string
}

// takeLines writes the messages that aren't shown yet, until one doesn't fit.
func (b *promptBuilder) takeLines(messages []store.Message) []placedLine {
	var taken []placedLine
	for _, message := range messages {
		if b.isShown[message.ID] {
			continue
		}
		// One token is for the line break.
		room := int(b.budget) - 1
		if len(taken) > 0 {
			// The first few words of a message would say nothing, or the wrong thing.
			room = max(room, lineTokens/4)
		}
		line := b.lines.Line(message, min(lineTokens, room))
		if !b.budget.Take(line) {
			break
		}
		b.markShown(message)
		taken = append(taken, placedLine{message.Position(), line})
	}
	return taken
}

// markShown adds messages to those that the model has seen.
func (b *promptBuilder) markShown(messages ...store.Message) {
	for _, message := range messages {
		if !b.isShown[message.ID] {
			b.isShown[message.ID] = true
			b.shown = append(b.shown, message)
		}
	}
}

func inChatOrder(placed []placedLine) []string {
	slices.SortFunc(placed, func(a, b placedLine) int { return a.place.Compare(b.place) })
	lines := make([]string, len(placed))
	for i, p := range placed {
		lines[i] = p.line
	}
	return lines
}
