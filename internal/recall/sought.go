package recall

import (
	"cmp"
	"context"
	"slices"
)

// SoughtTerms returns the terms that Search looks up for a query: the forms of its words, of what they may be slips
// for, and of the names that they are in another script. It finds no messages and asks no embeddings server.
func (r *Recaller) SoughtTerms(ctx context.Context, q Query) ([]string, error) {
	q.Now = cmp.Or(q.Now, r.DB.Now())
	asked, err := r.read(ctx, q)
	if err != nil {
		return nil, err
	}
	var sought []string
	for _, w := range asked.words {
		sought = slices.Concat(sought, w.Forms, w.guessedForms)
	}
	return sought, nil
}
