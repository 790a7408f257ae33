package tool

import (
	"context"
	"math"
	"path"
	"slices"
	"strings"

	"beckon/internal/period"
	"beckon/internal/recall"
	"beckon/internal/store"
	"beckon/internal/transcript"
)

const (
	passagesPerQuery = 4
	// minPassageTokens is the least room that is worth a passage. Its document's name and heading take half of that.
	minPassageTokens = 100
)

// SearchDocuments returns the passages of the group's documents that match best, the best first.
func (h History) SearchDocuments(ctx context.Context, s Search) ([]recall.DocumentHit, error) {
	return h.Recall.SearchDocuments(ctx, h.query(s))
}

// WritePassages writes the lines of as many hits as a budget holds, and spends it. A hit that doesn't fit whole is
// shown from its best sentence on. It also returns what was shown, as Session.Lessons keeps it.
func WritePassages(
	w *transcript.Writer, hits []recall.DocumentHit, budget *transcript.TokenBudget,
) (lines []string, shown []store.Lesson) {
	for _, hit := range hits {
		if *budget < minPassageTokens {
			break
		}
		passage := hit.Passage
		line := w.Passage(passage, math.MaxInt)
		if !budget.Take(line) {
			passage.Text = hit.Focus
			// One token is for the line break.
			line = w.Passage(passage, int(*budget)-1)
			if !budget.Take(line) {
				break
			}
		}
		lines = append(lines, line)
		// An answer that names a document has taken something from it, even if in other words.
		name := strings.TrimSuffix(passage.Document.Title, path.Ext(passage.Document.Title))
		shown = append(shown, withText(passage.Document, passage.Text), withText(passage.Document, name))
	}
	return lines, shown
}

// withText gives a document's lesson the words that the model was shown, so that a repeat of them is recognised.
func withText(document store.Lesson, text string) store.Lesson {
	document.Text = text
	return document
}

// searchDocuments returns the part of a search's result that has the best passages which the model hasn't been shown.
// They take at most half of the room that is left. It is empty if there are none.
func (s *Session) searchDocuments(
	ctx context.Context, search Search, queries []string, room transcript.TokenBudget,
) (string, error) {
	// A document has no sender and no time.
	if len(search.Senders) > 0 || search.Span != (period.Span{}) {
		return "", nil
	}
	search.Limit = passagesPerQuery
	rankings := make([][]recall.DocumentHit, len(queries))
	for i, query := range queries {
		search.Text = query
		var err error
		if rankings[i], err = s.History.SearchDocuments(ctx, search); err != nil {
			return "", err
		}
	}
	room /= 2
	var lines []string
	for place := range passagesPerQuery {
		for _, hits := range rankings {
			if place >= len(hits) || s.wasPassageShown(hits[place].Passage) {
				continue
			}
			written, shown := WritePassages(s.Lines, hits[place:place+1], &room)
			lines = append(lines, written...)
			s.Lessons = append(s.Lessons, shown...)
		}
	}
	if len(lines) == 0 {
		return "", nil
	}
	return "Passages of the group's documents that match, and that you haven't seen:\n" + strings.Join(lines, "\n"), nil
}

func (s *Session) wasPassageShown(p store.Passage) bool {
	isPassage := func(shown store.Lesson) bool { return shown.ID == p.Document.ID && shown.Text == p.Text }
	return slices.ContainsFunc(s.Lessons, isPassage)
}
