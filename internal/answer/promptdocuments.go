package answer

import (
	"context"

	"beckon/internal/model"
	"beckon/internal/recall"
	"beckon/internal/store"
	"beckon/internal/tool"
	"beckon/internal/transcript"
)

const (
	maxPassages = 6
	// passageTokens bounds the passages in a prompt.
	passageTokens = 3000
	// onePassageTokens is what a small window gives to passages, so that the best one is still shown.
	onePassageTokens = 270
)

// documentContext is what a group's documents have for a question.
type documentContext struct {
	all  []store.Lesson
	hits []recall.DocumentHit
}

// readDocuments searches the group's documents, even where recall is off.
func (a *Answerer) readDocuments(ctx context.Context, c Conversation, text string) (documentContext, error) {
	all, err := a.DB.Lessons(ctx, c.Group, store.LessonDocument)
	if err != nil {
		return documentContext{}, err
	}
	hits, err := a.history(c).SearchDocuments(ctx, c.searchFor(text, maxPassages))
	return documentContext{all: all, hits: hits}, err
}

// addDocuments shows the best passages in two fifths of the budget, or in up to three quarters of a small one. It
// then shows the documents' names, if those take no more than a tenth.
func (b *promptBuilder) addDocuments(found documentContext) {
	if len(found.all) == 0 {
		return
	}
	b.data.HasDocuments = true
	allowed := min(2*b.budget/5, passageTokens)
	allowed = max(allowed, min(3*b.budget/4, onePassageTokens))
	left := allowed
	lines, shown := tool.WritePassages(b.lines, found.hits, &left)
	if len(lines) > 0 {
		b.data.Passages = lines
		b.lessons = append(b.lessons, shown...)
		b.budget -= allowed - left
	}
	names := b.lines.Titles(found.all)
	if cost := transcript.TokenBudget(model.Tokens(names)); cost <= b.budget/10 {
		b.data.DocumentNames = names
		b.budget -= cost
		// An answer that lists the documents repeats them too.
		for _, named := range found.all {
			named.Text = named.Title
			b.lessons = append(b.lessons, named)
		}
	}
}
