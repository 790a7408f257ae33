package answer

import (
	"context"
	"slices"
	"strings"

	"beckon/internal/library"
	"beckon/internal/markup"
	"beckon/internal/recall"
)

const maxQuotedPassages = 2

// passagesToQuote returns the best passages. No model sorts them out, so they must have most of the question's words.
func (a *Answerer) passagesToQuote(ctx context.Context, c Conversation) ([]recall.DocumentHit, error) {
	hits, err := a.history(c).SearchDocuments(ctx, c.searchFor(c.searchText(), maxQuotedPassages))
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(hits, func(hit recall.DocumentHit) bool { return !hit.HasMostWords }), nil
}

// quotePassage writes a passage's place, and its text from the best sentence on.
func quotePassage(c Conversation, hit recall.DocumentHit, maxChars int) string {
	text := markup.Cut(strings.Join(strings.Fields(hit.Focus), " "), maxChars)
	return "> " + library.Place(hit.Passage, c.say().Documents) + ": " + text
}
