package answer

import (
	"beckon/internal/checklist"
	"beckon/internal/transcript"
)

const (
	// listTokens bounds the lists in a prompt.
	listTokens = 4000
)

// addLists shows the lists in at most a quarter of the budget: all of them if they fit, and otherwise those that best
// match the question. All of them stand oldest first, so that the prompt's start stays the same for a provider's cache.
func (b *promptBuilder) addLists(lists []checklist.List, question string) {
	if len(lists) == 0 {
		return
	}
	allowed := max(0, min(b.budget/4, listTokens))
	if !b.listsFit(lists, allowed) {
		lists = checklist.ByUsefulness(lists, question)
	}
	left := allowed
	for _, l := range lists {
		// One token is for the line break.
		line, shown := b.lines.List(l.Title, l.Items, int(left)-1)
		b.data.ItemsLeftOut += len(l.Items)
		if len(shown) > 0 && left.Take(line) {
			b.data.Lists = append(b.data.Lists, line)
			b.data.ItemsLeftOut -= len(shown)
			b.lessons = append(b.lessons, shown...)
		}
	}
	b.budget -= allowed - left
}

func (b *promptBuilder) listsFit(lists []checklist.List, left transcript.TokenBudget) bool {
	for _, l := range lists {
		line, shown := b.lines.List(l.Title, l.Items, int(left)-1)
		if len(shown) < len(l.Items) || !left.Take(line) {
			return false
		}
	}
	return true
}
